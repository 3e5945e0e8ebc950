#include "farol/result.hpp"

#include <gmock/gmock.h>

#include <memory>

namespace farol {
namespace {

using testing::StrEq;
using testing::ThrowsMessage;

Result<int> half(int number) { return number % 2 == 0 ? Result<int>(number / 2) : Error{"odd"}; }

Result<std::unique_ptr<int>> boxed(int number) { return std::make_unique<int>(number); }

TEST(Result, SaysWhetherItHasAValue) {
  EXPECT_TRUE(half(4).has_value());
  EXPECT_FALSE(half(3).has_value());
  EXPECT_TRUE(Status().has_value());
  EXPECT_TRUE(Result<bool>(false).has_value());
  static_assert(std::is_same_v<Result<int>::value_type, int> && std::is_same_v<Result<int>::error_type, Error>);
}

TEST(Result, ValueWorksOnLvaluesConstantsAndTemporaries) {
  Result<int> result = half(4);
  result.value() = 7;
  EXPECT_EQ(&std::as_const(result).value(), &*result);
  EXPECT_EQ(*result, 7);
  EXPECT_EQ(*boxed(5).value(), 5);
  static_assert(std::is_same_v<decltype(half(4).value()), int> && std::is_same_v<decltype(half(3).error()), Error>);
}

TEST(Result, AskingForWhatItDoesNotHoldThrows) {
  Result<int> failed = half(3);
  const auto throws_odd = ThrowsMessage<std::runtime_error>(StrEq("odd"));
  EXPECT_THAT([&] { failed.value(); }, throws_odd);
  EXPECT_THAT([&] { std::as_const(failed).value(); }, throws_odd);
  EXPECT_THAT([] { half(3).value(); }, throws_odd);
  EXPECT_THROW(*failed, std::bad_variant_access);
  EXPECT_THROW(half(4).error().message.clear(), std::bad_variant_access);
}

TEST(Result, FallsBackOnlyForTheMissingSide) {
  const Result<int> good = half(4);
  const Result<int> bad = half(3);
  EXPECT_EQ(good.value_or(9), 2);
  EXPECT_EQ(bad.value_or(9), 9);
  EXPECT_EQ(half(3).value_or({}), 0);
  EXPECT_EQ(*boxed(5).value_or(nullptr), 5);
  EXPECT_EQ(good.error_or({"none"}).message, "none");
  EXPECT_EQ(bad.error_or({"none"}).message, "odd");
}

TEST(Result, AndThenStopsAtTheFirstError) {
  const Result<int> eight = 8;
  EXPECT_EQ(eight.and_then(half).and_then(half), 2);
  EXPECT_EQ(half(6).and_then(half).and_then(half), Error{"odd"});
  EXPECT_EQ(Status().and_then([] { return half(4); }), 2);
  EXPECT_EQ(boxed(4).and_then([](std::unique_ptr<int> box) { return half(*box); }), 2);
}

TEST(Result, TransformChangesAValueAndPassesOnAnError) {
  const auto to_text = [](int number) { return std::to_string(number); };
  EXPECT_EQ(half(4).transform(to_text), std::string("2"));
  EXPECT_EQ(half(3).transform(to_text), Error{"odd"});
  Result<int> result = half(4);
  const Status changed = result.transform([](int& number) { ++number; });
  EXPECT_TRUE(changed);
  EXPECT_EQ(result, 3);
  EXPECT_EQ(changed.transform([] { return 1; }), 1);
}

TEST(Result, OrElseAndTransformErrorSeeOnlyErrors) {
  const auto recover = [](const Error& error) { return Result<int>(static_cast<int>(error.message.size())); };
  const auto explain = [](const Error& error) { return error.within("halving"); };
  const Result<int> bad = half(3);
  EXPECT_EQ(bad.or_else(recover), 3);
  EXPECT_EQ(half(4).or_else(recover), 2);
  EXPECT_EQ(bad.transform_error(explain), Error{"halving: odd"});
  EXPECT_EQ(**boxed(5).transform_error(explain), 5);
}

TEST(Result, CanBeComparedSwappedAndReplaced) {
  Result<int> a = half(4);
  Result<int> b = half(3);
  EXPECT_NE(a, b);
  a.swap(b);
  EXPECT_EQ(a, half(3));
  EXPECT_EQ(b, half(4));
  a.error().message = "even";
  EXPECT_NE(a, half(3));
  EXPECT_EQ(a.emplace(6), 6);
  EXPECT_EQ(a, 6);
}

}  // namespace
}  // namespace farol
