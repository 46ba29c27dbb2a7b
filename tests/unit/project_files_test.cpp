#include "artifact/files/project_files.hpp"
#include "catch.hpp"
#include "temporary_folder.hpp"

#include <sys/stat.h>

namespace vi::artifact {
namespace {

TEST_CASE("A claimed file is found however a framework names it") {
  const TemporaryFolder project;
  project.write("apps/web/package.json", "{}");
  const auto file = project.write("apps/web/src/App.tsx", "");
  const auto shared = project.write("packages/ui/Button.vue", "");
  ProjectFiles files(project.path(), {});
  for (const auto& claimed : std::vector<std::string>{
           file, "/@fs" + file.string(), "file://" + file.string(), "/src/App.tsx", "src/App.tsx",
           "src\\App.tsx", "apps/web/src/App.tsx"}) {
    CHECK(files.find(claimed) == file);
  }
  CHECK(files.find("../../packages/ui/Button.vue") == shared);
}

TEST_CASE("Of two files that could be meant, only a source root chooses") {
  const TemporaryFolder project;
  project.write("apps/web/package.json", "{}");
  project.write("apps/admin/package.json", "{}");
  project.write("apps/admin/src/App.tsx", "");
  const auto file = project.write("apps/web/src/App.tsx", "");
  const auto& top = project.path();
  CHECK_FALSE(ProjectFiles(top, top).find("src/App.tsx"));
  CHECK(ProjectFiles(top, top / "apps/web").find("src/App.tsx") == file);
  CHECK(ProjectFiles(top, top / "apps/web/src").find("src/App.tsx") == file);
}

TEST_CASE("No claim leads outside the project's own components") {
  const TemporaryFolder folder;
  const auto outside = folder.write("outside.jsx", "");
  const auto project = folder.path() / "project";
  for (const std::string name : {".hidden/a.jsx", ".a.js", "node_modules/a/b.jsx", "keys.json"}) {
    folder.write("project/" + name, "");
  }
  folder.write("project/huge.jsx", std::string(k_max_component_bytes + 1, ' '));
  fs::create_symlink(outside, project / "link.jsx");
  fs::create_symlink(project / "keys.json", project / "keys.jsx");
  REQUIRE(::mkfifo((project / "pipe.jsx").c_str(), 0600) == 0);
  ProjectFiles files(project, project);
  for (const auto& claimed : std::vector<std::string>{
           outside, "/@fs" + outside.string(), "../outside.jsx", "link.jsx", ".hidden/a.jsx",
           ".a.js", "node_modules/a/b.jsx", "keys.json", "keys.jsx", "huge.jsx", "pipe.jsx", ""}) {
    CAPTURE(claimed);
    CHECK_FALSE(files.find(claimed));
  }
}

} // namespace
} // namespace vi::artifact
