#include "judge/problem/statement/tex_symbols.h"

#include <utf8.h>

#include <array>
#include <map>

#include "judge/base/text.h"

namespace judge {
namespace {

// For each kind, pairs of a command and its character. In "\a/\b", LaTeX itself knows only \a.
constexpr std::array<std::array<const char*, 2>, 10> symbol_pairs{{
    {"letter", R"(\alpha α \beta β \gamma γ \delta δ \epsilon ϵ \varepsilon ε \zeta ζ \eta η
      \theta θ \vartheta ϑ \iota ι \kappa κ \lambda λ \mu μ \nu ν \xi ξ \pi π \varpi ϖ \rho ρ
      \varrho ϱ \sigma σ \varsigma ς \tau τ \upsilon υ \phi ϕ \varphi φ \chi χ \psi ψ \omega ω
      \ell ℓ \partial ∂ \imath ı \jmath ȷ)"},
    {"normal", R"(\Gamma Γ \Delta Δ \Theta Θ \Lambda Λ \Xi Ξ \Pi Π \Sigma Σ \Upsilon Υ \Phi Φ
      \Psi Ψ \Omega Ω \infty/\infin ∞ \emptyset/\empty ∅ \varnothing ∅ \forall ∀ \exists ∃
      \nexists ∄ \neg ¬ \lnot ¬ \nabla ∇ \aleph ℵ \hbar ℏ \Re ℜ \Im ℑ \top ⊤ \bot ⊥ \angle ∠
      \triangle △ \square □ \Box □ \blacksquare ■ \checkmark ✓ \clubsuit ♣ \diamondsuit ♢
      \heartsuit ♡ \spadesuit ♠ \prime ′ \backslash \ | | \vert | \| ‖ \Vert ‖ / / . . @ @ " " ` `
      \# #  \$ $ \% % \& & \_ _ \vdots ⋮ \ddots ⋱ {}^\circ/\degree ° \mathbb{N}/\N ℕ
      \mathbb{Z}/\Z ℤ \mathbb{Q}/\Q ℚ \mathbb{R}/\R ℝ \mathbb{C}/\C ℂ)"},
    {"inner", R"(\ldots … \dots … \dotsc … \cdots ⋯ \dotsb ⋯)"},
    {"binary", R"(+ + - − * ∗ \ast ∗ \pm ± \mp ∓ \times × \div ÷ \cdot ⋅ \cdot · \circ ∘
      \bullet ∙ \star ⋆ \diamond ⋄ \oplus ⊕ \ominus ⊖ \otimes ⊗ \odot ⊙ \cap ∩ \cup ∪ \sqcap ⊓
      \sqcup ⊔ \uplus ⊎ \land ∧ \wedge ∧ \lor ∨ \vee ∨ \veebar ⊻ \setminus ∖ \And & \dagger †
      \bigtriangleup △ \triangleleft ◁ \triangleright ▷ \bmod mod)"},
    {"relation", R"(= = </\lt < >/\gt > : : \le ≤ \leq ≤ \ge ≥ \geq ≥ \leqslant ⩽ \geqslant ⩾
      \leqq ≦ \geqq ≧ \ne ≠ \neq ≠ \nleq ≰ \ngeq ≱ \nless ≮ \ngtr ≯ \ll ≪ \gg ≫ \equiv ≡
      \not\equiv ≢ \approx ≈ \sim ∼ \simeq ≃ \cong ≅ \propto ∝ \prec ≺ \succ ≻ \preceq ⪯
      \succeq ⪰ \in/\isin ∈ \notin ∉ \ni ∋ \subset ⊂ \supset ⊃ \subseteq ⊆ \supseteq ⊇
      \subsetneq ⊊ \supsetneq ⊋ \nsubseteq ⊈ \mid ∣ \nmid ∤ \parallel ∥ \perp ⟂ \vdash ⊢
      \models ⊨ :=/\coloneqq ≔ \triangleq ≜ \to → \rightarrow/\rarr → \gets ←
      \leftarrow/\larr ← \leftrightarrow ↔ \Rightarrow ⇒ \Leftarrow ⇐ \Leftrightarrow ⇔
      \longrightarrow ⟶ \longleftarrow ⟵ \longleftrightarrow ⟷ \implies ⟹ \Longrightarrow ⟹
      \impliedby ⟸ \Longleftarrow ⟸ \iff ⟺ \Longleftrightarrow ⟺ \mapsto ↦ \uparrow ↑
      \downarrow ↓ \updownarrow ↕ \Uparrow ⇑ \Downarrow ⇓ \nearrow ↗ \searrow ↘ \swarrow ↙
      \nwarrow ↖ \leadsto ⇝ \rightsquigarrow ⇝ \therefore ∴ \because ∵)"},
    {"opening", R"(( ( [/\[ [ \lbrack [ \{ { \lbrace { \langle ⟨ \lfloor ⌊ \lceil ⌈ \lvert |
      \lVert ‖)"},
    {"closing", R"() ) ]/\] ] \rbrack ] \} } \rbrace } \rangle ⟩ \rfloor ⌋ \rceil ⌉ \rvert |
      \rVert ‖ ! ! ? ?)"},
    {"punctuation", R"(, , ; ; \colon :)"},
    {"large", R"(\sum ∑ \prod ∏ \coprod ∐ \bigcup ⋃ \bigcap ⋂ \bigvee ⋁ \bigwedge ⋀ \bigoplus ⨁
      \bigotimes ⨂ \bigodot ⨀ \bigsqcup ⨆ \int ∫ \iint ∬ \oint ∮)"},
    {"space", R"(\, 0.17 \thinspace 0.17 \:/\> 0.22 \; 0.28 ~ 0.33 \enspace 0.5 \quad 1 \qquad 2
      \! -0.17)"},
}};

constexpr std::array<std::array<const char*, 2>, 2> function_names{{
    {"function",
     "log ln lg exp sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh arg deg dim ker"},
    {"limit", "min max lim limsup liminf sup inf det gcd Pr"},
}};

std::map<std::string, TexSymbol> all_tex_symbols() {
  std::map<std::string, TexSymbol> symbols;
  for (const auto& [kind, pairs] : symbol_pairs) {
    const std::vector<std::string> words = words_of(pairs);
    for (std::size_t i = 0; i + 1 < words.size(); i += 2) {
      const std::size_t slash = words[i].find("/\\");
      const TexSymbol symbol{words[i].substr(0, slash), words[i + 1], kind};
      symbols.emplace(symbol.command, symbol);
      if (slash != std::string::npos) symbols.emplace(words[i].substr(slash + 1), symbol);
      if (static_cast<unsigned char>(symbol.character[0]) >= 0x80)
        symbols.emplace(symbol.character, symbol);
    }
  }
  for (const auto& [kind, names] : function_names) {
    for (const std::string& name : words_of(names))
      symbols["\\" + name] = {"\\" + name, name, kind};
  }
  symbols["\\lcm"] = {"\\operatorname{lcm}", "lcm", "function"};
  symbols["\\ "] = symbols["\\space"] = symbols["~"];
  return symbols;
}

}  // namespace

const TexSymbol* find_tex_symbol(const std::string& token) {
  static const std::map<std::string, TexSymbol> symbols = all_tex_symbols();
  const auto found = symbols.find(token);
  return found == symbols.end() ? nullptr : &found->second;
}

std::string in_math_font(char character, const std::string& font) {
  struct Alphabet {
    char32_t letters;
    char32_t digits;
    std::u32string_view elsewhere;  // Pairs: Unicode had these letters before it had the alphabet.
  };
  static const std::map<std::string, Alphabet> alphabets{
      {"\\mathbf", {0x1D400, 0x1D7CE, U""}},
      {"\\boldsymbol", {0x1D468, 0x1D7CE, U""}},
      {"\\mathcal", {0x1D49C, '0', U"BℬEℰFℱHℋIℐLℒMℳRℛeℯgℊoℴ"}},
      {"\\mathfrak", {0x1D504, '0', U"CℭHℌIℑRℜZℨ"}},
      {"\\mathbb", {0x1D538, 0x1D7D8, U"CℂHℍNℕPℙQℚRℝZℤ"}},
      {"\\mathsf", {0x1D5A0, 0x1D7E2, U""}},
      {"\\mathtt", {0x1D670, 0x1D7F6, U""}}};
  char32_t code = static_cast<unsigned char>(character);
  if (const auto found = alphabets.find(font); found != alphabets.end()) {
    const Alphabet& alphabet = found->second;
    const std::size_t at = alphabet.elsewhere.find(code);
    code = at != std::u32string_view::npos ? alphabet.elsewhere[at + 1]
           : code <= '9'                   ? alphabet.digits + (code - '0')
           : code <= 'Z'                   ? alphabet.letters + (code - 'A')
                                           : alphabet.letters + 26 + (code - 'a');
  }
  std::string text;
  utf8::append(code, std::back_inserter(text));
  return text;
}

std::string as_latex_text(std::string_view text) {
  static const std::map<char32_t, std::string_view> spelt_out{{'\\', "\\textbackslash{}"},
                                                              {'^', "\\^{}"},
                                                              {'~', "\\~{}"},
                                                              {'{', "\\{"},
                                                              {'}', "\\}"},
                                                              {'$', "\\$"},
                                                              {'&', "\\&"},
                                                              {'#', "\\#"},
                                                              {'_', "\\_"},
                                                              {'%', "\\%"},
                                                              {'<', "$<$"},
                                                              {'>', "$>$"},
                                                              {'|', "$|$"},
                                                              {U'·', "$\\cdot$"},
                                                              {U'×', "$\\times$"},
                                                              {0xA0, "~"}};
  constexpr char32_t first_sign = 0x2100;
  std::string latex;
  for (const char* at = text.begin(); at != text.end();) {
    const char* const start = at;
    const char32_t code = utf8::next(at, text.end());
    std::string piece(start, at);
    if (const auto found = spelt_out.find(code); found != spelt_out.end()) {
      piece = found->second;
    } else if (const TexSymbol* const sign = code < first_sign ? nullptr : find_tex_symbol(piece)) {
      piece = "$" + sign->command + "$";
    }
    // TeX joins these: "--" into a dash, and "$$" into the start of a displayed formula.
    if (latex.ends_with(piece[0]) && std::string_view("$-'`,").find(piece[0]) != std::string::npos)
      latex += "{}";
    latex += piece;
  }
  return latex;
}

}  // namespace judge
