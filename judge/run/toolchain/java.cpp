#include "judge/run/toolchain/java.h"

#include <map>

#include "judge/base/lexer.h"
#include "judge/base/text.h"
#include "judge/run/toolchain/entry_point.h"

namespace judge {
namespace {

// Reads just enough of a class file (JVM specification, chapter 4) to find its main methods.
class ClassFile {
 public:
  explicit ClassFile(std::string_view bytes) : rest_(bytes) {
    constexpr std::size_t java_25 = 69;
    take(6);
    allows_any_main_ = number(2) >= java_25;
    read_constants();
    is_abstract = (number(2) & abstract_flag) != 0;
    name = class_name();
    superclass = class_name();
    for (std::size_t count = number(2); count > 0; --count) interfaces.push_back(class_name());
    read_members();  // The fields.
    read_members();
  }

  std::string name;
  std::string superclass;
  std::vector<std::string> interfaces;
  bool is_abstract = false;
  bool has_static_main = false;
  bool has_instance_main = false;
  bool has_usual_main = false;  // public static void main(String[])
  bool has_plain_constructor = false;

 private:
  enum Flag { public_flag = 0x1, private_flag = 0x2, static_flag = 0x8, abstract_flag = 0x400 };

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::size_t number(std::size_t bytes) {
    std::size_t value = 0;
    for (const char byte : take(bytes)) value = value * 256 + static_cast<unsigned char>(byte);
    return value;
  }

  std::string class_name() { return replace_all(std::string(texts_[names_[number(2)]]), "/", "."); }

  void read_constants() {
    enum Tag { utf8 = 1, long_integer = 5, long_float = 6, type = 7, last = 20 };
    constexpr std::string_view size_by_tag = "000448802444400324422";
    for (std::size_t index = 1, count = number(2); index < count; ++index) {
      const std::size_t tag = number(1);
      if (tag == utf8) texts_[index] = take(number(2));
      if (tag == type) names_[index] = number(2);
      if (tag <= last) take(size_by_tag[tag] - '0');
      if (tag == long_integer || tag == long_float) ++index;
    }
  }

  void read_members() {
    for (std::size_t members = number(2); members > 0; --members) {
      const std::size_t flags = number(2);
      const std::string_view member = texts_[number(2)];
      const std::string_view type = texts_[number(2)];
      for (std::size_t attributes = number(2); attributes > 0; --attributes) {
        take(2);
        take(number(4));
      }
      if ((flags & private_flag) != 0) continue;
      has_plain_constructor |= member == "<init>" && type == "()V";
      const bool takes_arguments = type == "([Ljava/lang/String;)V";
      if (member != "main" || (!takes_arguments && type != "()V")) continue;
      const bool is_static = (flags & static_flag) != 0;
      const bool is_usual = takes_arguments && is_static && (flags & public_flag) != 0;
      has_usual_main |= is_usual;
      if (is_usual || allows_any_main_) (is_static ? has_static_main : has_instance_main) = true;
    }
  }

  std::string_view rest_;
  bool allows_any_main_ = false;
  std::map<std::size_t, std::string_view> texts_;
  std::map<std::size_t, std::size_t> names_;
};

using ClassFiles = std::map<std::string, ClassFile>;

// Whether the class has a main method of this kind, or inherits one.
bool has_main(const ClassFiles& classes, const std::string& name, bool ClassFile::*kind) {
  std::vector<std::string> family{name};
  for (std::size_t i = 0; i < family.size(); ++i) {
    const auto found = classes.find(family[i]);
    if (found == classes.end()) continue;
    if (found->second.*kind) return true;
    std::vector<std::string> parents{found->second.superclass};
    // An interface's static methods are not inherited.
    if (kind == &ClassFile::has_instance_main)
      parents.insert(parents.end(), found->second.interfaces.begin(),
                     found->second.interfaces.end());
    for (const std::string& parent : parents) {
      if (std::count(family.begin(), family.end(), parent) == 0) family.push_back(parent);
    }
  }
  return false;
}

}  // namespace

std::optional<std::string> public_java_type(std::string_view text) {
  std::optional<std::string> type;
  int depth = 0;
  bool is_public = false;
  std::string_view previous;
  for (const CodeToken& token : code_tokens(text, Syntax::java)) {
    // In a compact source file, whose methods stand outside any class, every type is a member.
    if (depth == 0 && previous == "void") return std::nullopt;
    if (token.text == "{" || token.text == "(") ++depth;
    if (token.text == "}" || token.text == ")") --depth;
    if (depth != 0 || token.kind != CodeToken::Kind::word) continue;
    const bool is_name = previous == "class" || previous == "interface" || previous == "enum" ||
                         previous == "record";
    if (is_name && is_public && !type) type = token.text;
    is_public |= token.text == "public";
    previous = token.text;
  }
  return type;
}

MainClasses java_main_classes(const fs::path& folder, const std::vector<std::string>& preferred) {
  ClassFiles classes;
  for (const fs::path& file : list_files_below(folder)) {
    if (file.extension() != ".class") continue;
    const ClassFile read(read_file(file));
    // One that an IDE left in a folder such as bin/ is not on the class path.
    if (file == folder / (replace_all(read.name, ".", "/") + ".class"))
      classes.emplace(read.name, read);
  }
  std::vector<std::string> all;
  for (const auto& [name, type] : classes) {
    const bool can_be_made = !type.is_abstract && type.has_plain_constructor;
    if (has_main(classes, name, &ClassFile::has_static_main) ||
        (can_be_made && has_main(classes, name, &ClassFile::has_instance_main)))
      all.push_back(name);
  }
  std::vector<std::string> best = all;
  for (const std::string& wanted : preferred)
    narrow(best, [&](const std::string& name) { return is_class_named(name, wanted); });
  // What an older JDK would start, and not a subclass that would only run the same method.
  narrow(best, [&](const std::string& name) { return classes.at(name).has_usual_main; });
  narrow(best, [&](const std::string& name) { return name.find('$') == std::string::npos; });
  return {all, best};
}

}  // namespace judge
