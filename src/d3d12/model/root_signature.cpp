#include "d3d12/model/root_signature.h"

#include <cstring>
#include <string_view>

namespace d3dsan::d3d12 {
namespace {

/// Reads words one after another. Past the end it gives zeros, and remembers that.
class WordReader {
 public:
  WordReader(shader::Bytes bytes, std::uint64_t offset, bool& overran)
      : bytes_(bytes), offset_(offset), overran_(overran) {}

  UINT next() {
    UINT word = 0;
    if (offset_ + sizeof word <= bytes_.size()) {
      std::memcpy(&word, bytes_.data() + offset_, sizeof word);
    } else {
      overran_ = true;
    }
    offset_ += sizeof word;
    return word;
  }
  void skip(UINT words) { offset_ += words * sizeof(UINT); }
  /// A reader at the offset that the next word gives.
  WordReader follow() { return {bytes_, next(), overran_}; }

 private:
  shader::Bytes bytes_;
  std::uint64_t offset_;
  bool& overran_;
};

class LayoutReader {
 public:
  explicit LayoutReader(shader::Bytes chunk) : chunk_(chunk) {}

  std::optional<RootLayout> read(std::string& problem) {
    WordReader header(chunk_, 0, corrupt_);
    version_ = header.next();
    if (version_ < 1 || version_ > newest_version) {
      problem = fmt::format("its version is {}", version_);
      return std::nullopt;
    }
    const UINT parameter_count = header.next();
    WordReader parameters = header.follow();
    const UINT sampler_count = header.next();
    WordReader samplers = header.follow();
    layout_.flags = header.next();
    for (UINT index = 0; index < parameter_count && !corrupt_; ++index) read_parameter(parameters, index);
    for (UINT index = 0; index < sampler_count && !corrupt_; ++index) read_sampler(samplers);
    if (corrupt_) {
      problem = "a count, offset or type in it is out of range";
      return std::nullopt;
    }
    layout_.hash = std::hash<std::string_view>()({reinterpret_cast<const char*>(chunk_.data()), chunk_.size()});
    return std::move(layout_);
  }

 private:
  static constexpr UINT newest_version = 3;  // 1.2

  void read_parameter(WordReader& header, UINT index) {
    RootParameter parameter{.type = header.next(), .first_range = static_cast<UINT>(layout_.ranges.size())};
    const UINT visibility = header.next();
    WordReader body = header.follow();
    if (parameter.type == D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE) {
      read_table(body, parameter, index, visibility);
    } else {
      const UINT first_register = body.next(), space = body.next();
      if (parameter.type == D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS) parameter.constant_count = body.next();
      const ViewKind kind = parameter.type == D3D12_ROOT_PARAMETER_TYPE_SRV   ? ViewKind::ShaderResource
                            : parameter.type == D3D12_ROOT_PARAMETER_TYPE_UAV ? ViewKind::UnorderedAccess
                                                                              : ViewKind::ConstantBuffer;
      corrupt_ |= parameter.type > D3D12_ROOT_PARAMETER_TYPE_UAV;
      layout_.ranges.push_back({kind, first_register, 1, space, visibility, index});
    }
    parameter.range_count = layout_.ranges.size() - parameter.first_range;
    layout_.parameters.push_back(parameter);
  }

  void read_table(WordReader& body, RootParameter& parameter, UINT index, UINT visibility) {
    const UINT range_count = body.next();
    WordReader words = body.follow();
    UINT next_offset = 0;
    for (UINT position = 0; position < range_count && !corrupt_; ++position) {
      const UINT type = words.next(), count = words.next(), first_register = words.next(), space = words.next();
      const bool is_static = version_ > 1 && (words.next() & D3D12_DESCRIPTOR_RANGE_FLAG_DESCRIPTORS_VOLATILE) == 0;
      const UINT given_offset = words.next();
      const UINT offset = given_offset == D3D12_DESCRIPTOR_RANGE_OFFSET_APPEND ? next_offset : given_offset;
      next_offset = offset + count;
      // Tables that share their ranges would otherwise take quadratic memory.
      corrupt_ |= type > D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER || layout_.ranges.size() > chunk_.size();
      parameter.holds_samplers |= type == D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER;
      parameter.has_static_ranges |= is_static;
      layout_.ranges.push_back(
          {static_cast<ViewKind>(type), first_register, count, space, visibility, index, offset, is_static});
    }
  }

  void read_sampler(WordReader& words) {
    constexpr UINT words_before_register = 10;
    words.skip(words_before_register);
    const UINT first_register = words.next(), space = words.next(), visibility = words.next();
    if (version_ == newest_version) words.skip(1);
    layout_.ranges.push_back({ViewKind::Sampler, first_register, 1, space, visibility});
  }

  shader::Bytes chunk_;
  UINT version_ = 0;
  bool corrupt_ = false;
  RootLayout layout_;
};

}  // namespace

std::uint64_t RootLayout::cost() const {
  std::uint64_t words = 0;
  for (const RootParameter& parameter : parameters)
    words += parameter.type == D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE  ? 1
             : parameter.type == D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS ? parameter.constant_count
                                                                           : 2;
  return words;
}

std::optional<RootLayout> read_root_layout(shader::Bytes chunk, std::string& problem) {
  return LayoutReader(chunk).read(problem);
}

}  // namespace d3dsan::d3d12
