#include "service/app_provenance.hpp"

#include "artifact/characters.hpp"
#include "artifact/tag_search.hpp"
#include "service/app_sources.hpp"
#include "service/provenance.hpp"

namespace vi::service {
namespace {

using annotation::Confidence;
using annotation::Doubt;
using annotation::Stamp;
using annotation::StampRelation;

/// As many as the layer lists.
constexpr std::size_t k_max_classes = 32;

struct Judgement {
  artifact::Position position;
  std::optional<Doubt> doubt;
  /// As the file has it.
  std::string tag;
};

artifact::SoughtTag sought_by(const Stamp& stamp) {
  // A component does as it likes with what its tag gives it.
  const bool shows_its_tag =
      stamp.relation == StampRelation::own || stamp.relation == StampRelation::file;
  if (!stamp.traits || !shows_its_tag) {
    return {.name = stamp.tag};
  }
  return {.name = stamp.tag,
          .has_traits = true,
          .id = stamp.traits->id,
          .classes = stamp.traits->classes,
          .text = stamp.traits->text,
          .has_more_classes = stamp.traits->classes.size() >= k_max_classes};
}

/// Nothing if the file bears out no part of the claim.
std::optional<Judgement> judge(const Stamp& stamp, const AppSource& source) {
  const artifact::Position claimed{stamp.line, stamp.column};
  const bool has_position =
      stamp.relation != StampRelation::file && claimed.line >= 1 && claimed.column >= 0;
  const Judgement file_only{.doubt = Doubt::file_only};
  if (!source.document) {
    return has_position ? Judgement{claimed, Doubt::changed} : file_only;
  }
  const auto sought = sought_by(stamp);
  if (const auto* tag = has_position ? confirm_tag(source.tags, claimed, sought) : nullptr) {
    return Judgement{claimed, std::nullopt, tag->name};
  }
  if (const auto* tag = likeliest_tag(source.tags, sought)) {
    return Judgement{tag->position, Doubt::searched, tag->name};
  }
  const bool has_such_tags = std::ranges::any_of(
      source.tags, [&](const artifact::WrittenTag& tag) { return tag.name == stamp.tag; });
  return has_such_tags || !has_position ? std::optional(file_only) : std::nullopt;
}

bool is_exact(const Stamp& stamp, const Judgement& judgement) {
  return !judgement.doubt &&
         (stamp.relation == StampRelation::own || stamp.relation == StampRelation::usage);
}

/// It is shown as the product's own word, so the page may only choose among them.
std::string adapter_of(const Stamp& stamp) {
  const auto name = stamp.adapter.value_or("");
  const bool is_known = artifact::is_one_of(
      name, {"react", "next", "svelte", "vue", "vue-inspector", "code-inspector"});
  return is_known ? name : "app";
}

struct Checked {
  annotation::SourceProvenance provenance;
  annotation::SourceContext context;
  bool is_exact = false;
};

class Checker {
public:
  Checker(Context& context, const store::Session& session, const std::string& revision)
      : m_session(session), m_sources(context, session, revision, AppSources::When::later) {}

  void establish(annotation::PointedTarget& pointed) {
    auto& target = pointed.target;
    target.source_provenance.reset();
    target.provenance_confidence = Confidence::unavailable;
    if (const auto checked = check(target.target_id, pointed.stamp)) {
      // No tag made an Area.
      const bool exact = checked->is_exact && target.kind != annotation::TargetKind::region;
      target.provenance_confidence = exact ? Confidence::exact : Confidence::inferred;
      target.source_provenance = checked->provenance;
      pointed.source_context = checked->context;
    }
    if (pointed.encloses) {
      for (auto& enclosed : *pointed.encloses) {
        const auto checked = check(target.target_id, enclosed.stamp);
        enclosed.source =
            checked && checked->is_exact ? std::optional(checked->provenance) : std::nullopt;
      }
    }
  }

private:
  std::optional<Checked> check(const std::string& target_id, const std::optional<Stamp>& stamp) {
    const auto* source = stamp ? m_sources.of(target_id, stamp->document) : nullptr;
    const auto judgement = source != nullptr ? judge(*stamp, *source) : std::nullopt;
    if (!judgement) {
      return std::nullopt;
    }
    Checked checked{.provenance = {.file = path_in_project(m_session, source->file),
                                   .line = judgement->position.line,
                                   .column = judgement->position.column,
                                   .adapter = adapter_of(*stamp),
                                   .component = stamp->component},
                    .context = {.document = source->document,
                                .doubt = judgement->doubt,
                                .chain = stamp->chain,
                                .key = stamp->key},
                    .is_exact = is_exact(*stamp, *judgement)};
    if (stamp->relation == StampRelation::usage && !stamp->tag.empty()) {
      checked.context.drawn_by = judgement->tag.empty() ? stamp->tag : judgement->tag;
    }
    return checked;
  }

  const store::Session& m_session;
  AppSources m_sources;
};

} // namespace

void establish_app_provenance(Context& context, const store::Session& session,
                              annotation::Subject& subject) {
  Checker checker(context, session, subject.revision);
  for (auto& pointed : subject.targets) {
    checker.establish(pointed);
  }
}

} // namespace vi::service
