#include "check/model/claims.hpp"

#include "check/model/claim_clauses.hpp"
#include "util/failure.hpp"
#include "util/text.hpp"

#include <algorithm>

namespace vi::check {
namespace {

using Names = std::vector<std::string>;

constexpr std::size_t k_most_views_named = 6;

struct Grade {
  Standing status = Standing::uncertain;
  /// Part of a sentence.
  std::string evidence;
};

/// What was sought, and each view's answer.
struct Survey {
  std::vector<Sought> sought;
  std::vector<Answer> answers;
};

GradedClaim without_prefix(const std::string& claim) {
  GradedClaim graded;
  auto text = util::trim(claim);
  const auto colon = text.find(':');
  const auto prefix = util::to_lower(util::trim(text.substr(0, colon)));
  const auto names = names_of(Importance{});
  const auto* name = std::ranges::find(names, prefix);
  if (colon != std::string_view::npos && name != names.end()) {
    graded.importance = static_cast<Importance>(name - names.begin());
    text = util::trim(text.substr(colon + 1));
  }
  if (text.empty()) {
    throw util::invalid("The expectation " + util::quote(claim) +
                        " is empty. Say what the page should show, as in: must: shows \"Total\".");
  }
  graded.text = text;
  return graded;
}

Sought sought_for(const Thing& thing) {
  Sought sought;
  if (!thing.role.empty()) {
    sought.role = thing.role;
  }
  if (!thing.words.empty()) {
    (sought.role ? sought.name : sought.text) = thing.words;
  }
  return sought;
}

Thing words_of(const Thing& thing) {
  return {.role = {}, .words = thing.words};
}

std::string name_of(const View& view) {
  if (view.slide) {
    return "slide " + std::to_string(*view.slide);
  }
  return view.card ? "card " + std::to_string(*view.card) : view.viewport.value_or("the page");
}

std::string name_of(const Thing& thing) {
  if (thing.role.empty()) {
    return util::quote(thing.words);
  }
  const auto control = thing.role == "img" ? "an image" : "a " + thing.role;
  return thing.words.empty() ? control : control + " named " + util::quote(thing.words);
}

std::string listed(Names names, const std::string& conjunction) {
  if (names.size() > k_most_views_named) {
    const auto more = names.size() - k_most_views_named + 1;
    names.resize(k_most_views_named);
    names.back() = std::to_string(more) + " more";
  }
  auto last = names.back();
  names.pop_back();
  return names.empty() ? last : util::join(names, ", ") + " " + conjunction + " " + last;
}

/// The views in which the thing's presence is `wanted`.
Names views_where(const Survey& survey, const Thing& thing, Presence wanted) {
  const auto index = static_cast<std::size_t>(std::ranges::find(survey.sought, sought_for(thing)) -
                                              survey.sought.begin());
  Names names;
  for (const auto& [view, presences] : survey.answers) {
    const auto found = index < presences.size() ? presences[index] : Presence::unsure;
    if ((thing.is_part && found == Presence::partly ? Presence::shown : found) == wanted) {
      names.push_back(name_of(view));
    }
  }
  return names;
}

Names views_besides(const Survey& survey, const Names& these) {
  Names names;
  for (const auto& answer : survey.answers) {
    if (std::ranges::find(these, name_of(answer.view)) == these.end()) {
      names.push_back(name_of(answer.view));
    }
  }
  return names;
}

std::string remark_on_missing(const Survey& survey, const Thing& thing) {
  if (!views_where(survey, thing, Presence::hidden).empty()) {
    return " (it is in the document, but hidden)";
  }
  if (thing.role.empty()) {
    return " (pictures were not read)";
  }
  const bool has_words =
      !thing.words.empty() && !views_where(survey, words_of(thing), Presence::shown).empty();
  return has_words ? " (those words are, but not with that role and name)" : "";
}

/// Grades a thing as satisfied if any of the views shows it.
Grade grade_shown(const Survey& survey, const Thing& thing) {
  const auto name = name_of(thing);
  if (const auto shown = views_where(survey, thing, Presence::shown); !shown.empty()) {
    const auto others = views_besides(survey, shown);
    const auto except = others.empty() ? "" : ", but was not found on " + listed(others, "or");
    return {Standing::satisfied, name + " is shown on " + listed(shown, "and") + except};
  }
  if (const auto partly = views_where(survey, thing, Presence::partly); !partly.empty()) {
    return {Standing::uncertain, name + " is shown on " + listed(partly, "and") +
                                     " only as part of a longer " +
                                     (thing.role.empty() ? "word" : "name")};
  }
  if (const auto unsure = views_where(survey, thing, Presence::unsure); !unsure.empty()) {
    return {Standing::uncertain,
            name + " was not found, but on " + listed(unsure, "and") +
                " it may be in a canvas, a picture or a frame of another origin"};
  }
  if (!views_where(survey, thing, Presence::unrecognised).empty()) {
    return {Standing::uncertain,
            name + " is not among the words that Tesseract read, which can miss some"};
  }
  if (!views_where(survey, thing, Presence::unread).empty()) {
    return {Standing::uncertain,
            name + (thing.role.empty()
                        ? " was not looked for, since reading an image needs Tesseract"
                        : " cannot be measured in an image")};
  }
  return {Standing::violated, name + " is not shown on " + listed(views_besides(survey, {}), "or") +
                                  remark_on_missing(survey, thing)};
}

/// Combines grades, of which all must hold, or any one for a choice. Keeps the deciding evidence.
Grade combined(const std::vector<Grade>& grades, bool is_choice = false) {
  const auto has = [&](Standing status) {
    return std::ranges::any_of(grades, [&](const Grade& one) { return one.status == status; });
  };
  const auto decisive = is_choice ? Standing::satisfied : Standing::violated;
  const auto otherwise = is_choice ? Standing::violated : Standing::satisfied;
  auto status = has(Standing::uncertain) ? Standing::uncertain : otherwise;
  status = has(decisive) ? decisive : status;
  Names evidence;
  for (const auto& one : grades) {
    const bool counts = one.status == status || status == Standing::uncertain;
    if (counts && !one.evidence.empty() &&
        std::ranges::find(evidence, one.evidence) == evidence.end()) {
      evidence.push_back(one.evidence);
    }
  }
  return {status, util::join(evidence, "; ")};
}

Grade grade_things(const Survey& survey, const Clause& clause) {
  std::vector<Grade> grades;
  for (const auto& thing : clause.things) {
    auto& one = grades.emplace_back(grade_shown(survey, thing));
    if (clause.wants_absence && one.status != Standing::uncertain) {
      one.status = one.status == Standing::satisfied ? Standing::violated : Standing::satisfied;
    }
  }
  return combined(grades, clause.is_choice);
}

Grade grade_in_views(const Survey& survey, const Clause& clause) {
  if (clause.views.empty()) {
    return grade_things(survey, clause);
  }
  const bool is_every = std::ranges::find(clause.views, k_every_view) != clause.views.end();
  const bool names_one = clause.views.size() > 1;
  std::vector<Grade> grades;
  for (const auto& name : is_every && !names_one ? views_besides(survey, {}) : clause.views) {
    const auto answer = std::ranges::find_if(
        survey.answers, [&](const Answer& one) { return name_of(one.view) == name; });
    if (answer != survey.answers.end()) {
      grades.push_back(grade_things({survey.sought, {*answer}}, clause));
    } else if (name != k_every_view) {
      grades.push_back({Standing::uncertain, name + " was not among the views checked"});
    }
  }
  auto grade = combined(grades);
  if (is_every && !names_one && grade.status == Standing::satisfied) {
    grade.evidence = grade_things(survey, clause).evidence;
  }
  return grade;
}

Grade grade_claim(const Survey& survey, const std::string& text) {
  Names viewports;
  for (const auto& answer : survey.answers) {
    if (answer.view.viewport) {
      viewports.push_back(*answer.view.viewport);
    }
  }
  std::vector<Grade> grades;
  bool says_more = false;
  for (const auto& clause : clauses_of(text, viewports)) {
    says_more = says_more || clause.says != Clause::Says::presence;
    if (clause.things.empty()) {
      continue;
    }
    if (survey.answers.empty()) {
      return {Standing::uncertain, "no view of the page was searched for it"};
    }
    auto& one = grades.emplace_back(grade_in_views(survey, clause));
    one.status = clause.says == Clause::Says::other ? Standing::uncertain : one.status;
  }
  if (grades.empty()) {
    return {Standing::uncertain,
            "it names no quoted text or control to look for, so judge it from the pictures"};
  }
  if (says_more) {
    grades.push_back({Standing::uncertain, "the rest of the claim was not measured"});
  }
  return combined(grades);
}

/// The words in lower case, each between single spaces and without the punctuation around it.
std::string spaced_words(std::string_view text) {
  constexpr std::string_view punctuation = ".,:;!?()\"'";
  const auto line = util::to_lower(util::one_line(text));
  std::string spaced = " ";
  for (const auto word : util::split(line, ' ')) {
    if (const auto first = word.find_first_not_of(punctuation); first != std::string_view::npos) {
      spaced.append(word.substr(first, word.find_last_not_of(punctuation) + 1 - first)) += ' ';
    }
  }
  return spaced;
}

} // namespace

std::vector<Sought> sought_by(const std::vector<std::string>& claims) {
  std::vector<Sought> all;
  const auto add = [&](const Thing& thing) {
    const auto sought = sought_for(thing);
    if (sought != Sought{} && std::ranges::find(all, sought) == all.end()) {
      all.push_back(sought);
    }
  };
  for (const auto& claim : claims) {
    for (const auto& clause : clauses_of(without_prefix(claim).text, {})) {
      for (const auto& thing : clause.things) {
        add(thing);
        add(words_of(thing));
      }
    }
  }
  return all;
}

std::vector<Presence> presences_in_image(const std::vector<Sought>& sought,
                                         const std::optional<std::string>& words) {
  const auto read = spaced_words(words.value_or(""));
  std::vector<Presence> presences;
  for (const auto& one : sought) {
    if (!one.text || !words) {
      presences.push_back(Presence::unread);
    } else {
      const auto phrase = spaced_words(*one.text);
      const bool is_read = phrase.size() > 1 && read.find(phrase) != std::string::npos;
      presences.push_back(is_read ? Presence::shown : Presence::unrecognised);
    }
  }
  return presences;
}

std::vector<GradedClaim> grade(const std::vector<std::string>& claims,
                               const std::vector<Answer>& answers) {
  const Survey survey{sought_by(claims), answers};
  std::vector<GradedClaim> graded;
  for (const auto& claim : claims) {
    auto& one = graded.emplace_back(without_prefix(claim));
    auto [status, evidence] = grade_claim(survey, one.text);
    if (evidence.front() >= 'a' && evidence.front() <= 'z') {
      evidence.front() = static_cast<char>(evidence.front() - 'a' + 'A');
    }
    one.status = status;
    one.evidence = evidence + ".";
  }
  return graded;
}

} // namespace vi::check
