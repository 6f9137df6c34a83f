#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace judge {

// How strongly programs are confined, best first. docs/sandbox.md says what each level stops.
enum class SandboxLevel : std::uint8_t { full, reduced, namespaces, users, none };

// All levels share the limits, and all but `none` the seccomp filter. They differ in which of three
// ways hide the machine's files.
struct LevelTraits {
  SandboxLevel level;
  std::string_view name;
  std::string_view means;
  bool has_namespaces = false;
  bool has_landlock = false;
  bool has_own_user = false;
};

inline constexpr std::array<LevelTraits, 5> sandbox_levels{{
    {SandboxLevel::full, "full", "namespaces, Landlock and seccomp", true, true, false},
    {SandboxLevel::reduced, "reduced", "Landlock and seccomp", false, true, false},
    {SandboxLevel::namespaces, "namespaces", "namespaces and seccomp", true, false, false},
    {SandboxLevel::users, "users", "a user id for each worker, and seccomp", false, false, true},
    {SandboxLevel::none, "none", "only limits"},
}};

// All but `none`.
inline constexpr auto confining_levels =
    std::span(sandbox_levels).first<sandbox_levels.size() - 1>();

constexpr const LevelTraits& traits_of(SandboxLevel level) {
  return sandbox_levels.at(static_cast<std::size_t>(level));
}

constexpr std::string_view name_of(SandboxLevel level) { return traits_of(level).name; }

constexpr std::optional<SandboxLevel> level_named(std::string_view name) {
  for (const LevelTraits& traits : sandbox_levels) {
    if (traits.name == name) return traits.level;
  }
  return std::nullopt;
}

}  // namespace judge
