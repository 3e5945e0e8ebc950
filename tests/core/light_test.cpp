#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "core/expectations.hpp"
#include "farol/light_set.hpp"

namespace farol::test {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

TEST(Pack, PointKeepsItsValues) {
  const Light light = *pack(
      PointLight{.position = {1, 2, 3}, .color = {1, 0.5, 0}, .candela = 8, .range = 4, .layers = 5, .user_data = 6});
  EXPECT_EQ(light.kind(), LightKind::point);
  EXPECT_EQ(light.position, glm::vec3(1, 2, 3));
  EXPECT_EQ(light.intensity, glm::vec3(8, 4, 0));
  EXPECT_EQ(light.range, 4);
  EXPECT_EQ(light.layers, 5);
  EXPECT_EQ(light.user_data, 6U);
  EXPECT_TRUE(light.has_range());
}

TEST(Pack, InfiniteRangeIsNoRange) {
  const Light light = *pack(PointLight{.range = infinity});
  EXPECT_EQ(light.range, unlimited_range);
  EXPECT_FALSE(light.has_range());
}

TEST(Pack, SpotKeepsItsAnglesHoweverNarrowOrWide) {
  for (const float outer : {0.0F, 1e-4F, 0.01F, 1.5707964F, std::numbers::pi_v<float>}) {
    for (const float share : {0.0F, 0.3F, 1.0F}) {
      const Light light = *pack(SpotLight{.direction = {3, 0, 4}, .inner_angle = share * outer, .outer_angle = outer});
      EXPECT_EQ(light.kind(), LightKind::spot);
      EXPECT_TRUE(is_near(light.axis, glm::vec3(0.6, 0, 0.8) * outer));
      EXPECT_NEAR(light.outer_angle(), outer, outer * 1e-6);
      EXPECT_NEAR(light.inner_angle(), share * outer, outer * 1e-4);
    }
  }
}

TEST(Pack, DirectionMayHaveAnyLength) {
  for (const float length : {1e-30F, 1.0F, 1e30F}) {
    const Light light = *pack(DirectionalLight{.direction = {0, length, 0}, .lux = 3});
    EXPECT_EQ(light.kind(), LightKind::directional);
    EXPECT_EQ(light.axis, glm::vec3(0, 1, 0));
    EXPECT_EQ(light.intensity, glm::vec3(3));
    EXPECT_FALSE(light.has_range());
  }
}

TEST(Pack, NamesTheValueItRefuses) {
  EXPECT_EQ(error_of(pack(PointLight{.candela = -1})), "intensity -1 is below the limit of 0");
  EXPECT_EQ(error_of(pack(PointLight{.range = -2})), "range -2 is below the limit of 0");
  EXPECT_EQ(error_of(pack(PointLight{.range = std::numeric_limits<float>::quiet_NaN()})),
            "range nan is not a finite number");
  EXPECT_EQ(error_of(pack(PointLight{.position = {0, infinity, 0}})), "position inf is not a finite number");
  EXPECT_EQ(error_of(pack(PointLight{.color = glm::vec3(1e30), .candela = 1e30})),
            "intensity inf is not a finite number");
  EXPECT_EQ(error_of(pack(SpotLight{.inner_angle = 1, .outer_angle = 0.5})), "inner angle 1 is past the limit of 0.5");
  EXPECT_EQ(error_of(pack(DirectionalLight{.direction = glm::vec3(0)})), "direction has no length");
}

TEST(LightSet, LogsOnlyTheLightsThatChanged) {
  LightSet lights;
  ASSERT_TRUE(lights.add(PointLight{}));
  EXPECT_EQ(*lights.append(std::vector<Light>(9)), (SlotRange{1, 9}));
  const Revision seen = lights.revision();
  ASSERT_TRUE(lights.set(lights.handle_at(8), SpotLight{}));
  ASSERT_TRUE(lights.update(2, std::vector<Light>(3, {.range = 7})));
  EXPECT_EQ(lights.changes_since(seen), (std::vector<SlotRange>{{2, 3}, {8, 1}}));
  EXPECT_EQ(lights.slots()[4].range, 7);
  EXPECT_EQ(lights.slots()[5].range, 0);
  EXPECT_EQ(lights.slots()[8].kind(), LightKind::spot);
}

TEST(LightSet, ABatchIsCheckedAsItsLightsAre) {
  for (const float value : {-1.0F, -0.0F, infinity, -infinity, std::nanf(""), std::numeric_limits<float>::max(),
                            std::bit_cast<float>(3U << 16)}) {
    for (std::size_t word = 0; word < sizeof(Light) / sizeof(float); ++word) {
      auto words = std::bit_cast<std::array<float, sizeof(Light) / sizeof(float)>>(Light{});
      words[word] = value;
      std::vector<Light> batch(11);
      const Light& odd = batch[word % batch.size()] = std::bit_cast<Light>(words);
      SCOPED_TRACE(testing::Message() << value << " in word " << word);
      const bool valid = static_cast<bool>(check(odd));
      EXPECT_EQ(static_cast<bool>(LightSet().append(batch)), valid);
      // Updating most of a set takes a different code path from updating a small part.
      for (const std::size_t size : {12, 100}) {
        LightSet lights;
        ASSERT_TRUE(lights.append(std::vector<Light>(size)));
        EXPECT_EQ(static_cast<bool>(lights.update(1, batch)), valid);
        EXPECT_EQ(
            std::ranges::equal(std::as_bytes(lights.slots().subspan(1, batch.size())), std::as_bytes(std::span(batch))),
            valid);
      }
    }
  }
}

TEST(LightSet, RefusesABatchWhole) {
  LightSet lights;
  ASSERT_TRUE(lights.append(std::vector<Light>(4)));
  ASSERT_TRUE(lights.remove(lights.handle_at(3)));
  const Revision before = lights.revision();
  const std::vector<Light> second_is_bad{{.range = 1}, {.range = -1}};
  EXPECT_EQ(error_of(lights.append(second_is_bad)), "light 5: range -1 is below the limit of 0");
  EXPECT_EQ(error_of(lights.update(0, second_is_bad)), "light 1: range -1 is below the limit of 0");
  EXPECT_EQ(error_of(lights.update(2, std::vector<Light>(2))), "light 3 was removed");
  EXPECT_EQ(error_of(lights.update(3, std::vector<Light>(2))), "2 lights from slot 3 run past the 4 slots");
  EXPECT_EQ(lights.revision(), before);
  EXPECT_EQ(lights.slots()[0].range, 0);
}

TEST(LightSet, AnUpdateOfMostOfALargeSetKeepsTheRestAndIsRefusedWhole) {
  LightSet lights;
  std::vector<Light> expected(10'000);
  for (std::uint32_t i = 0; i < expected.size(); ++i) expected[i].user_data = i;
  ASSERT_TRUE(lights.append(expected));
  const auto holds_expected = [&] {
    return std::ranges::equal(lights.slots(), expected, {}, &Light::user_data, &Light::user_data);
  };
  for (const std::uint32_t first : {0, 700, 1000}) {
    std::vector<Light> batch(9000);
    for (std::uint32_t i = 0; i < batch.size(); ++i) batch[i].user_data = 100 * first + 3 * i;
    batch[8500].range = -1;
    EXPECT_EQ(error_of(lights.update(first, batch)),
              "light " + std::to_string(first + 8500) + ": range -1 is below the limit of 0");
    EXPECT_TRUE(holds_expected());
    batch[8500].range = 1;
    ASSERT_TRUE(lights.update(first, batch));
    std::ranges::copy(batch, expected.begin() + first);
    EXPECT_TRUE(holds_expected());
  }
}

TEST(LightSet, HoldsItsLimitAndNoMore) {
  LightSet lights;
  ASSERT_TRUE(lights.append(std::vector<Light>(Light::max_count)));
  EXPECT_EQ(error_of(lights.add(PointLight{})), "light count 2097153 is past the limit of 2097152");
  EXPECT_EQ(error_of(lights.append(std::vector<Light>(2))), "light count 2097154 is past the limit of 2097152");
}

}  // namespace
}  // namespace farol::test
