#pragma once

#include "annotation/subject.hpp"
#include "service/context.hpp"
#include "store/sessions.hpp"

namespace vi::service {

/// `establish_provenance` for a running app, whose stamps are what its framework claims.
void establish_app_provenance(Context& context, const store::Session& session,
                              annotation::Subject& subject);

} // namespace vi::service
