#pragma once

// Requests: the adjustments and relations of an Annotation, which can be measured.

#include "annotation/subject.hpp"

namespace vi::annotation {

bool has_requests(const Subject& subject);

/// The target's place among the subject's, if it is one of them.
std::optional<std::size_t> index_of_target(const Subject& subject, const std::string& target_id);

/// Fails past a limit, and drops each request that names too few targets or one that is not there.
void check_requests(Subject& subject);

/// The subject's adjustments and then its relations in words, each with the status `unknown`.
std::vector<JudgedRequest> unjudged_requests(const Subject& subject, const std::string& reason);

/// Such as `font-size of heading "Plants" is to be "40px", and is "32px": 8px too small`.
std::string put_in_words(const JudgedRequest& request);

/// The relation as the envelope has it. Version 0.2 has every operator but `align-bottom`.
Relationship relationship_of(const Relation& relation, std::string id);

} // namespace vi::annotation
