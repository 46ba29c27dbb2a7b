#pragma once

namespace vi::mcp {

/// Speaks MCP on standard input and output, until the input ends.
void serve_stdio();

} // namespace vi::mcp
