// The forms that a file takes, and the files that it refers to.

#include <sys/stat.h>

#include <random>

#include "io/gltf_builder.hpp"

namespace farol::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

const std::string point_bytes = bytes_of<float>({1, 2, 3});

/// A .gltf file that shows the point in the buffer at `uri`.
std::string point_at(const std::string& uri) {
  return R"({"asset":{"version":"2.0"},"nodes":[{"mesh":0}],
             "meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":0.0}]}],
             "accessors":[{"bufferView":0,"type":"VEC3","componentType":5126.0,"count":1.0}],
             "bufferViews":[{"buffer":0,"byteOffset":null,"byteLength":1.2e1}],
             "buffers":[{"byteLength":12,"uri":")" +
         uri + R"("}]})";
}

class Files : public testing::Test {
 protected:
  /// "" if the scene at project/scene.GLTF shows the point.
  std::string error_with(const std::string& json, const LoadOptions& options = {}) {
    const Result<Scene> scene = load_gltf(folder.write("project/scene.GLTF", json), options);
    if (scene) {
      EXPECT_EQ(bounds_of(*scene).low, glm::vec3(1, 2, 3));
    }
    return error_of(scene);
  }

  TemporaryFolder folder;
};

TEST_F(Files, NamesAreFollowedHoweverTheyAreSpelled) {
  folder.write("project/my data/luz é 100%.bin", point_bytes);
  for (const std::string uri : {"my data/luz é 100%.bin", "my%20data/luz%20%C3%a9%20100%25.bin",
                                R"(.\\my data\\luz \u00e9 100%.bin)", "../project/my data/luz é 100%.bin"}) {
    EXPECT_EQ(error_with(point_at(uri)), "") << uri;
  }
}

TEST_F(Files, DataUrisNeedNoFile) {
  EXPECT_EQ(error_with(point_at("data:application/octet-stream;base64,AACAPwAAAEAAAEBA")), "");
  EXPECT_EQ(error_with(point_at("data:;base64,AACAPwAAAEAAAEBAAA%3D%3D")), "");
  EXPECT_EQ(error_with(point_at("data:,%00%00%80%3F%00%00%00@%00%00@@")), "");
  EXPECT_THAT(error_with(point_at("data:;base64,AA*A")), HasSubstr(R"(buffer 0: data URI has "*" at place 2)"));
  EXPECT_THAT(error_with(point_at("data:;base64,AACAPw==")), HasSubstr("is truncated: it has 4 of its 12 bytes"));
}

TEST_F(Files, ByteOrderMarkAndCarriageReturnsChangeNothing) {
  folder.write("project/point.bin", point_bytes);
  EXPECT_EQ(error_with("\xEF\xBB\xBF\r\n" + point_at("point.bin") + "\r\n"), "");
}

TEST_F(Files, OutsideTheScenesFolderNeedARoot) {
  const fs::path outside = folder.write("project-assets/point.bin", point_bytes);
  fs::create_directory(folder / "project");
  fs::create_symlink(outside, folder / "project/link.bin");
  fs::create_directory_symlink(outside.parent_path(), folder / "project/linked");
  for (const std::string& uri : std::vector<std::string>{
           "../project-assets/point.bin", "%2E%2E%2Fproject-assets/point.bin", R"(..\\project-assets\\point.bin)",
           outside.string(), "link.bin", "linked/point.bin", "missing/../link.bin"}) {
    EXPECT_THAT(error_with(point_at(uri)), HasSubstr("outside the scene's folder; allow its folder with --root"))
        << uri;
    EXPECT_EQ(error_with(point_at(uri), {.roots = {folder / "absent", folder / "project/linked/"}}), "") << uri;
  }
}

TEST_F(Files, AddressesAreRefused) {
  for (const std::string uri : {"https://example.invalid/a.bin", "//example.invalid/a.bin", R"(C:\\models\\a.bin)"}) {
    EXPECT_THAT(error_with(point_at(uri)), HasSubstr("only paths and data URIs are followed")) << uri;
  }
  EXPECT_THAT(error_with(point_at("point.bin%00.png")), HasSubstr("cannot hold a zero byte"));
}

TEST_F(Files, SayWhyTheyCannotBeUsed) {
  folder.write("project/short.bin", "1234");
  folder.write("project/large.bin", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 12\n");
  fs::resize_file(folder.write("project/huge.bin", ""), std::uintmax_t{1} << 32);
  ASSERT_EQ(mkfifo((folder / "project/pipe.bin").c_str(), 0600), 0);
  EXPECT_THAT(error_with(point_at("gone.bin")), HasSubstr(R"(buffer 0: "gone.bin": cannot be read: No such file)"));
  EXPECT_THAT(error_with(point_at("short.bin")), HasSubstr(R"("short.bin" is truncated: it has 4 of its 12 bytes)"));
  EXPECT_THAT(error_with(point_at("large.bin")), HasSubstr(R"("large.bin": is a Git LFS pointer)"));
  EXPECT_THAT(error_with(point_at("huge.bin")), HasSubstr("size in bytes 4294967296 is past the limit of 4294967295"));
  EXPECT_THAT(error_with(point_at("pipe.bin")), HasSubstr("it is not a regular file"));
  EXPECT_THAT(error_of(load_gltf(folder / "project")), HasSubstr("project: cannot be read: Is a directory"));
  EXPECT_THAT(with_image(R"("uri":"wall.png")").error(), HasSubstr(R"(image 0: "wall.png": cannot be read)"));
}

TEST(Container, SaysWhatAFileIsInstead) {
  EXPECT_EQ(load_error(""), "is empty");
  EXPECT_EQ(load_error("<!DOCTYPE html>"), R"(is not glTF: it starts with "<!DOCTYPE html>")");
  EXPECT_EQ(load_error("\xFF\xFE{"), "is UTF-16 text; save it as UTF-8");
  EXPECT_EQ(load_error("{}"), "is not glTF 2.0: it has no asset.version");
  EXPECT_THAT(load_error(R"({"asset":{"version":"1.0"},"meshes":{}})"), HasSubstr("is glTF 1.0, and only 2.0 is read"));
  EXPECT_THAT(load_error(GltfBuilder().glb().replace(4, 1, "\1")), HasSubstr("is glTF 1.0"));
  EXPECT_THAT(load_error(R"({"asset":{"version":"2.1","minVersion":"2.1"}})"), HasSubstr("needs glTF 2.1"));
  EXPECT_THAT(load_error(R"({"asset":{"version":"2.0",}})"), HasSubstr("invalid JSON at byte 26"));
}

TEST(Container, TruncationIsRefusedAtEveryLength) {
  for (const std::string& file :
       {with_material("").glb(), std::string(R"({"asset":{"version":"2.0"},"x":[12,"y"]})")}) {
    for (std::size_t length = 4; length < file.size(); ++length) {
      EXPECT_THAT(load_error(file.substr(0, length)), HasSubstr("is truncated")) << length;
    }
  }
}

TEST(Container, NestsToItsLimitAndNoDeeper) {
  const auto nested = [](std::size_t depth) {
    return GltfBuilder().set("extras", std::string(depth - 1, '[') + std::string(depth - 1, ']')).error();
  };
  EXPECT_EQ(nested(256), "");
  EXPECT_EQ(nested(257), "JSON nesting depth 257 is past the limit of 256");
  EXPECT_EQ(nested(1000000), nested(257));
}

TEST(Container, UnknownExtensionIsListedUnlessItIsRequired) {
  LoadReport report;
  GltfBuilder file = GltfBuilder().set("extensionsUsed", R"(["KHR_lights_punctual","ACME_fog"])");
  file.load(&report);
  EXPECT_THAT(report.ignored, testing::ElementsAre("extension ACME_fog"));
  EXPECT_EQ(file.set("extensionsRequired", R"(["ACME_fog"])").error(),
            "requires the extension ACME_fog, which is not supported");
}

TEST(Container, NamesAreSafeForATerminal) {
  const auto error_naming = [](const std::string& name) {
    return GltfBuilder().add("nodes", R"("mesh":0,"name":")" + name + '"').error();
  };
  EXPECT_THAT(error_naming("灯台\\u001b[2J\\n\\u009b\\u202e\xC3."), testing::StartsWith("node \"灯台?[2J????.\": "));
  EXPECT_LT(error_naming(std::string(100000, 'x')).size(), 400U);
}

TEST(Container, DamagedBytesGiveAnErrorOrADrawableScene) {
  const std::string clean = with_triangle()
                                .indices({0, 1, 2})
                                .show(R"("attributes":{"POSITION":0,"NORMAL":0},"indices":1,"mode":5,"material":0)")
                                .add("materials", R"("emissiveFactor":[1,0,0])")
                                .add("nodes", R"("children":[0],"scale":[1,2,3])")
                                .add("scenes", R"("nodes":[1])")
                                .glb();
  TemporaryFolder folder;
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::string damaged = clean;
    char& byte = damaged[random() % damaged.size()];
    byte = static_cast<char>(byte >= '0' && byte <= '9' ? '0' + random() % 10 : random());
    const Result<Scene> scene = load_gltf(folder.write("damaged.glb", damaged));
    refused += scene ? 0 : 1;
    for (const Object& object : scene ? scene->objects.slots() : std::span<const Object>()) {
      EXPECT_EQ(error_of(check(*scene->meshes.find(object.mesh))), "");
    }
  }
  EXPECT_GT(refused, 500);
  EXPECT_LT(refused, 1000);
}

}  // namespace
}  // namespace farol::test
