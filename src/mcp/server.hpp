#pragma once

namespace vi::mcp {

struct Options {
  bool no_wake = false;
};

/// Speaks MCP on standard input and output, until the input ends.
void serve_stdio(Options options);

} // namespace vi::mcp
