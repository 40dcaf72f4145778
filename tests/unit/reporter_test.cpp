#include <fmt/format.h>

#include "made_up_device.h"
#include "report/program_text.h"
#include "report/raised.h"

namespace d3dsan::test {
namespace {

constexpr CallName repeated_call{"Call", Api::D3D11};

TEST_CASE("a repeated finding has the text of its own arguments") {
  MadeUpDevice made_up;
  const auto text_of = [&](int number, const std::string& left, const char* right, const std::vector<int>& list) {
    return CHECK_RAISES(Id::CORRUPTED_PARAMETER1, [&] {
      Reporter(repeated_call, made_up.device.get(), nullptr)(Id::CORRUPTED_PARAMETER1, "{} {}|{} {:02} {}", number,
                                                             left, right, fmt::join(list, ","), *made_up.device);
    });
  };
  std::vector<int> list{1, 2};
  CHECK(text_of(1, "a", "bc", list) == "Call: 1 a|bc 01,02 Device #0");
  CHECK(text_of(1, "a", "bc", list) == "Call: 1 a|bc 01,02 Device #0");
  CHECK(text_of(2, "a", "bc", list) == "Call: 2 a|bc 01,02 Device #0");
  CHECK(text_of(2, "ab", "c", list) == "Call: 2 ab|c 01,02 Device #0");
  list[1] = 3;
  CHECK(text_of(2, "ab", "c", list) == "Call: 2 ab|c 01,03 Device #0");
  made_up.device->set_name("new");
  CHECK(text_of(2, "ab", "c", list) == "Call: 2 ab|c 01,03 Device #0 \"new\"");
}

TEST_CASE("a call's findings are its own, and not those of an earlier call in its place") {
  keep_raised_findings();
  for (int raised : {2, 0, 1}) {
    Reporter call(repeated_call, nullptr, nullptr);
    for (int count = 0; count < raised; ++count) call(Id::CORRUPTED_PARAMETER1, "Wrong.");
    const std::string line = "D3D11 CORRUPTION: Call: Wrong. [ MISCELLANEOUS CORRUPTION #13: CORRUPTED_PARAMETER1]";
    CHECK(findings_of(call) == std::vector(raised, line));
  }
}

TEST_CASE("a program's text cannot steer a terminal") {
  CHECK(printable("a\tb\x1b[2J\r\n\xc2\x9b\xe2\x80\xae") == "a\tb\\x1b[2J\\x0d\\x0a\\x9b\\u202e");
  CHECK(printable("\xff日\xe6\x9c") == "\xef\xbf\xbd日\xef\xbf\xbd");
  CHECK(shortened("日本", 6) == "日本");
  CHECK(shortened("日本", 5) == "日...");
}

TEST_CASE("a star in a pattern stands for any text") {
  for (const char* pattern : {"aab", "AAB", "*", "*ab", "a*a*b*", "**b"}) CHECK(matches_pattern(pattern, "aab"));
  for (const char* pattern : {"", "aa", "ab", "*a", "aab?", "*b*b"}) CHECK_FALSE(matches_pattern(pattern, "aab"));
  CHECK_FALSE(matches_pattern("*a*a*a*a*a*a*a*a*b", std::string(10'000, 'a')));
}

}  // namespace
}  // namespace d3dsan::test
