#include "frontend/settings.hpp"

#include <gmock/gmock.h>

#include <set>

#include "frontend/parse.hpp"
#include "frontend/subject.hpp"

namespace farol::frontend {
namespace {

TEST(SettingsTable, NamesAreUniqueAndGroupsAreAdjacent) {
  std::set<std::string_view> names;
  std::set<std::string_view> groups;
  std::string_view group;
  for (const Setting& setting : all_settings()) {
    EXPECT_TRUE(names.insert(setting.name).second) << setting.name;
    EXPECT_EQ(groups.insert(setting.group).second, setting.group != group) << setting.name;
    group = setting.group;
  }
}

TEST(SettingsTable, EachSettingChangesItsOwnValueAndNoOther) {
  for (const Setting& setting : all_settings()) {
    const std::string initial = setting.value.format({});
    std::vector<std::string> texts = setting.value.stops;
    texts.push_back(initial);
    for (const std::string& text : texts) {
      Settings settings;
      setting.value.parse(settings, text);
      EXPECT_EQ(setting.value.format(settings), text) << setting.name;
      EXPECT_EQ(same_settings(settings, {}), text == initial) << setting.name << "=" << text;
      for (const Setting& other : all_settings()) {
        EXPECT_TRUE(&other == &setting || other.value.format(settings) == other.value.format({})) << other.name;
      }
    }
  }
}

TEST(SettingsTable, EverySettingRefusesNonsense) {
  for (const Setting& setting : all_settings()) {
    for (const char* text : {"", " ", "nan", "inf", "-1e99", "1 2", "1x", "sideways"}) {
      Settings settings;
      EXPECT_THROW(setting.value.parse(settings, text), BadValue) << setting.name << "=" << text;
    }
  }
}

TEST(SettingsTable, RenderersDifferInEveryOptionThatCanBeSet) {
  for (const RendererOptions& options : {RendererOptions{.culling = {.grid = {1, 2, 3}}},
                                         {.culling = {.slices = Slices::linear}},
                                         {.culling = {.tile_depth = false}},
                                         {.specialisation = Specialisation::off}}) {
    EXPECT_FALSE(same_settings({.renderer = options}, {.renderer = {}}));
    EXPECT_TRUE(same_settings({.renderer = options}, {.renderer = options}));
  }
}

TEST(SettingsTable, ADemosDefaultsYieldToWhatWasGiven) {
  Request request{.scene = "demo:corridor"};
  request.give(setting_named("exposure"), "auto");
  request.give(setting_named("shadows"), "off");
  const DrawOptions options = load_subject(request).options;
  EXPECT_FALSE(options.exposure);
  EXPECT_FALSE(options.shadows);
  EXPECT_EQ(options.bloom, 0.1F);
  EXPECT_EQ(options.ambient_nits, 0.03F);
}

}  // namespace
}  // namespace farol::frontend
