#include "farol/collection.hpp"

#include <algorithm>
#include <random>

#include "core/expectations.hpp"

namespace farol::test {
namespace {

struct Coin {
  static constexpr std::string_view noun = "coin";
  static constexpr std::uint32_t max_count = 50;

  int value = 0;
  bool operator==(const Coin&) const = default;
};

Status check(const Coin& coin) { return coin.value < 0 ? Status(Error{"value is negative"}) : Status(); }

using Ranges = std::vector<SlotRange>;

TEST(Collection, HandleStaysStaleAfterItsSlotIsReused) {
  Collection<Coin> coins;
  const Handle<Coin> first = *coins.add({1});
  ASSERT_TRUE(coins.remove(first));
  EXPECT_EQ(coins.slots()[0], Coin{});
  EXPECT_FALSE(coins.handle_at(0));

  const Handle<Coin> second = *coins.add({2});
  EXPECT_EQ(second.index, first.index);
  EXPECT_EQ(coins.find(first), nullptr);
  EXPECT_EQ(error_of(coins.set(first, {3})), "coin 0: its handle is stale, or was never given out");
  EXPECT_FALSE(coins.remove(first));
  EXPECT_EQ(coins.find(second)->value, 2);
  EXPECT_EQ(coins.size(), 1U);
}

TEST(Collection, FindsNothingForHandlesItNeverGaveOut) {
  Collection<Coin> coins;
  ASSERT_TRUE(coins.add({1}));
  EXPECT_EQ(coins.find({}), nullptr);
  EXPECT_EQ(coins.find({.index = 7, .generation = 1}), nullptr);
}

TEST(Collection, FailedEditChangesNothing) {
  Collection<Coin> coins;
  const Handle<Coin> coin = *coins.add({1});
  const Revision before = coins.revision();
  EXPECT_EQ(error_of(coins.add({-1})), "coin: value is negative");
  EXPECT_EQ(error_of(coins.set(coin, {-1})), "coin 0: value is negative");
  EXPECT_EQ(coins.revision(), before);
  EXPECT_EQ(coins.slot_count(), 1U);
  EXPECT_EQ(coins.find(coin)->value, 1);
}

TEST(Collection, HoldsItsLimitAndNoMore) {
  Collection<Coin> coins;
  for (std::uint32_t i = 0; i < Coin::max_count; ++i) ASSERT_TRUE(coins.add({}));
  EXPECT_EQ(error_of(coins.add({})), "coin count 51 is past the limit of 50");
  ASSERT_TRUE(coins.remove(coins.handle_at(9)));
  EXPECT_EQ(coins.add({})->index, 9U);
}

TEST(Collection, MirrorsCatchUpAtAnyPace) {
  struct Mirror {
    int period = 1;
    Revision seen;
    std::vector<Coin> slots;
  };
  std::vector<Mirror> mirrors{{.period = 1}, {.period = 17}, {.period = 1500}, {.period = 6000}};
  Collection<Coin> coins;
  std::mt19937 random(1);
  for (int step = 1; step <= 12000; ++step) {
    const Handle<Coin> coin = coins.handle_at(random() % Coin::max_count);
    ASSERT_TRUE(!coin ? bool(coins.add({step}))
                      : bool(random() % 4 == 0 ? coins.remove(coin) : coins.set(coin, {step})));
    for (Mirror& mirror : mirrors) {
      if (step % mirror.period != 0) continue;
      mirror.slots.resize(coins.slot_count());
      for (const SlotRange range : coins.changes_since(mirror.seen)) {
        std::ranges::copy(coins.slots().subspan(range.first, range.count), mirror.slots.begin() + range.first);
      }
      mirror.seen = coins.revision();
      ASSERT_TRUE(std::ranges::equal(mirror.slots, coins.slots())) << "step " << step << ", period " << mirror.period;
    }
  }
}

TEST(ChangeLog, SortsAndMergesEdits) {
  ChangeLog log;
  log.record({50, 1}, 100);
  const Revision seen = log.revision();
  EXPECT_EQ(log.since(seen, 100), Ranges{});
  for (const SlotRange edit : Ranges{{20, 10}, {3, 1}, {22, 2}, {4, 1}, {3, 1}, {6, 1}}) log.record(edit, 100);
  EXPECT_EQ(log.since(seen, 100), (Ranges{{3, 2}, {6, 1}, {20, 10}}));
}

TEST(ChangeLog, GivesEverySlotForARevisionItHasForgotten) {
  ChangeLog log;
  const Revision old = log.revision();
  for (int i = 0; i < 10000; ++i) log.record({1, 1}, 100);
  const Revision recent = log.revision();
  log.record({2, 1}, 100);
  EXPECT_EQ(log.since(old, 100), (Ranges{{0, 100}}));
  EXPECT_EQ(log.since(recent, 100), (Ranges{{2, 1}}));
  EXPECT_EQ(log.since(old, 0), Ranges{});
}

TEST(ChangeLog, CopyIsAnotherCollectionAndMoveIsTheSame) {
  ChangeLog log;
  const Revision seen = log.revision();
  log.record({1, 1}, 10);
  EXPECT_EQ(ChangeLog(log).since(seen, 10), (Ranges{{0, 10}}));
  EXPECT_EQ(ChangeLog(std::move(log)).since(seen, 10), (Ranges{{1, 1}}));
}

}  // namespace
}  // namespace farol::test
