// Typesets document.xml, which holds an `article` for each statement, and perhaps a contest's `rules`.
// Its texts stay strings: none is ever evaluated.
#let source = xml("document.xml").first()
#let words = source.attrs
#let articles = source.children.filter(child => child.tag != "rules")
#let is-booklet = "letter" in articles.first().attrs
#let attribute(node, name) = node.attrs.at(name, default: "")
#let plain(node) = if type(node) == str { node } else { node.children.map(plain).sum(default: "") }
#let rule = 0.5pt + luma(130)
#let shade = luma(243)

// ---- Formulas, from MathML ----

#let colours = (red: red, green: olive, blue: blue, cyan: teal, magenta: fuchsia, yellow: yellow, orange: orange, purple: purple, gray: gray)
#let glyph(characters) = if characters.clusters().len() == 1 { [#symbol(characters)] } else { [#characters] }

#let math-sign(node) = {
  let (characters, form) = (plain(node), attribute(node, "form"))
  if attribute(node, "class") == "function" { return math.op(characters) }
  let primes = ("′", "″", "‴").position(sign => sign == characters)
  if primes != none { return math.primes(primes + 1) }
  let sign = glyph(characters)
  if "minsize" in node.attrs { return math.stretch(sign, size: float(node.attrs.minsize.trim("em")) * 1em) }
  if form == "infix" and attribute(node, "stretchy") == "true" { return math.mid(sign) }
  if characters in ("|", "‖", "∥") and attribute(node, "stretchy") != "true" { math.class("normal", sign) } else { sign }
}

#let math-text(node) = {
  let class = attribute(node, "class")
  let style = if class == "monospace" { (font: "DejaVu Sans Mono", size: 0.85em) } else { (font: "New Computer Modern") }
  if class == "bold" { style.weight = "bold" }
  if class == "italic" { style.style = "italic" }
  box(text(..style, plain(node)))
}

#let formula(node) = {
  let (tag, class) = (node.tag, attribute(node, "class"))
  if tag == "mo" { return math-sign(node) }
  if tag == "mn" { return [#plain(node)] }
  if tag == "mtext" { return math-text(node) }
  if tag == "mspace" { return if class != "beside-function" { h(float(node.attrs.width.trim("em")) * 1em) } }
  if tag == "mi" { return if attribute(node, "mathvariant") == "normal" { math.upright(glyph(plain(node))) } else { glyph(plain(node)) } }

  let parts = ()
  for child in node.children { parts.push(formula(child)) }
  if tag == "mtr" { return parts }
  if tag == "mtable" {
    let class = if attribute(node.children.first().children.first(), "columnalign") == "right" { "aligned" } else { "" }
    let gaps = if class == "" { (column-gap: 1em, row-gap: 0.3em) } else { (column-gap: 0.28em, row-gap: 0.6em) }
    if class != "" { parts = parts.map(row => row.map(math.display)) }
    if parts.all(row => row.len() == 1) and class == "" { gaps.row-gap = 0.1em }
    return math.mat(delim: none, ..gaps, ..parts)
  }
  if tag == "mfrac" { return if "linethickness" in node.attrs { math.vec(delim: none, ..parts) } else { math.frac(..parts) } }
  if tag == "mroot" { return math.root(parts.last(), parts.first()) }
  if tag in ("mover", "munder") and plain(node.children.last()) in ("⏞", "⏟") { return math.limits(if tag == "mover" { math.overbrace } else { math.underbrace }(parts.first())) }
  if "accent" in node.attrs {
    let marks = ("ˆ": "\u{302}", "˜": "\u{303}", "¯": "\u{304}", "˙": "\u{307}", "¨": "\u{308}", "ˇ": "\u{30c}", "→": "\u{20d7}")
    return math.accent(parts.first(), marks.at(plain(node.children.last())))
  }
  if tag in ("msub", "msup", "msubsup", "munder", "mover", "munderover") {
    let base = parts.first()
    base = if tag.starts-with("msu") { math.scripts(base) } else { math.limits(base) }
    let scripts = (:)
    if tag not in ("msup", "mover") { scripts.b = parts.at(1) }
    if tag not in ("msub", "munder") { scripts.t = parts.last() }
    return math.attach(base, ..scripts)
  }

  let row = parts.sum(default: [])
  if tag == "msqrt" { math.sqrt(row) }
  else if attribute(node, "columnalign") == "left" { $&$.body + row }
  else if attribute(node, "columnalign") == "right" { row + $&$.body }
  else if class == "fenced" { math.lr(row) }
  else if class == "overline" { math.overline(row) }
  else if class == "underline" { math.underline(row) }
  else if class == "boxed" { box(stroke: 0.5pt, inset: 0.25em, math.equation(row)) }
  else if class == "struck" { math.cancel(row) }
  else if class in colours { text(fill: colours.at(class), row) }
  else if "displaystyle" in node.attrs { if node.attrs.displaystyle == "true" { math.display(row) } else { math.inline(row) } }
  else { row }
}

// ---- Text, from HTML ----

#let picture(node) = {
  let width = attribute(node, "width")
  if width != "" { return box(width: float(width.trim("%")) * 1%, image(node.attrs.src, width: 100%)) }
  // As large as in a browser, where that fits.
  context {
    let natural = measure(image(node.attrs.src))
    let scale = if node.attrs.src.ends-with(".svg") { 1 } else { 0.75 }
    box(image(node.attrs.src, width: natural.width * calc.min(scale, 15cm / natural.width, 12cm / natural.height)))
  }
}

#let code-lines(characters) = {
  let lines = characters.split("\n")
  if lines.all(line => line.len() < 78) { return raw(characters, block: true) }
  // A line that does not fit is indented where it goes on, and may break inside a word.
  show regex("\S{70,}"): word => word.text.clusters().map(box).join()
  set text(dir: ltr)
  set par(justify: false, hanging-indent: 2em, spacing: 0.6em)
  for line in lines { par(raw(if line == "" { " " } else { line })) }
}

#let sample(node) = {
  let rows = node.children.filter(child => child.tag == "tr")
  let cells = rows.slice(1).map(row => row.children.map(cell => if cell.children != () { code-lines(plain(cell)) }))
  block(breakable: plain(node).split("\n").len() + rows.len() > 25 or plain(node).len() > 1500, above: 1.1em, {
    let caption = node.children.first()
    if caption.tag == "caption" { block(sticky: true, below: 0.55em, strong(plain(caption))) }
    table(
      columns: (1fr,) * rows.first().children.len(),
      inset: (_, y) => (x: 6pt, y: if y > 0 and rows.len() > 2 { 3.5pt } else { 5.5pt }),
      stroke: (_, y) => (x: rule, top: if y < 2 { rule }, bottom: if y == rows.len() - 1 { rule }),
      fill: (_, y) => if y == 0 { shade },
      table.header(..rows.first().children.map(cell => text(size: 0.9em, strong(plain(cell))))),
      ..cells.flatten(),
    )
  })
}

// In Arabic or Hebrew, the parts of "1 2 3" would change places.
#let left-to-right(body) = context if text.dir == rtl { box(text(dir: ltr, body)) } else { body }

#let styles = (em: emph, strong: strong, u: underline, del: strike, sub: sub.with(typographic: false), sup: super.with(typographic: false))

#let render(node) = {
  if type(node) == str { return [#node] }
  let (tag, class) = (node.tag, attribute(node, "class"))
  if tag == "math" {
    let equation = math.equation(block: "display" in node.attrs, formula(node))
    return if equation.block { equation } else if node.attrs.alttext.len() < 32 { box(equation) } else { left-to-right(equation) }
  }
  if tag == "img" { return picture(node) }
  if tag == "br" { return linebreak() }
  if tag == "hr" { return line(length: 100%, stroke: rule) }
  if class == "sample" { return sample(node) }
  if tag == "code" and node.children.all(child => type(child) == str) { return left-to-right(raw(plain(node))) }
  if tag == "pre" {
    let lines = if class != "format" { code-lines(plain(node)) } else {
      set par(justify: false)
      set text(dir: ltr)
      for part in node.children {
        if type(part) != str { render(part) } else { part.split("\n").map(piece => raw(piece.replace(" ", "\u{a0}"))).join(linebreak()) }
      }
    }
    return block(width: 100%, fill: shade, inset: 7pt, breakable: plain(node).split("\n").len() > 15, lines)
  }

  let parts = ()
  for child in node.children { parts.push(render(child)) }
  if tag == "tr" { return parts }
  if class == "plain" { return list(tight: false, spacing: 0.75em, marker: [], ..parts) }
  if tag == "ul" { return list(tight: false, spacing: 0.75em, ..parts) }
  if tag == "ol" { return enum(tight: false, spacing: 0.75em, numbering: node.attrs.at("type", default: "1") + ".", start: int(node.attrs.at("start", default: 1)), ..parts) }
  if tag == "table" {
    let has-head = node.children.first().children.all(cell => cell.tag == "th")
    let head = if has-head { (table.header(..parts.remove(0)),) } else { () }
    let columns = node.children.first().children.len()
    return align(center, block(breakable: parts.len() > 12, table(columns: columns, ..head, ..parts.flatten())))
  }

  let body = parts.sum(default: [])
  if tag in styles { styles.at(tag)(body) }
  else if tag == "span" { text(fill: colours.at(class), body) }
  else if tag == "a" { link(node.attrs.href, text(fill: rgb("#14489c"), body)) }
  else if tag in ("th", "td") {
    let side = (left: left, center: center, right: right).at(class, default: start)
    table.cell(align: side, fill: if tag == "th" { shade }, if tag == "th" { strong(body) } else { body })
  }
  else if tag in ("h1", "h2", "h3", "h4", "h5", "h6") { heading(level: calc.max(int(tag.last()), 2), outlined: false, bookmarked: false, body) }
  else if tag == "blockquote" { pad(x: 2.5em, body) }
  else if tag == "figure" { align(center, block(breakable: false, above: 1.2em, below: 1.2em, body)) }
  else if tag == "figcaption" { parbreak() + text(size: 0.9em, body) }
  else if tag == "p" and class == "footnote" { parbreak() + text(size: 0.85em, body) + parbreak() }
  else if tag == "p" { parbreak() + body + parbreak() }
  else { body }
}

// ---- Pages ----

// The same characters have other shapes in each of these languages.
#let in-language(node, body) = {
  let (language, ..region) = node.attrs.lang.split("-")
  let traditional = region.any(part => part in ("TW", "HK", "Hant"))
  let variant = (ja: "JP", ko: "KR").at(language, default: if traditional { "TC" } else { "SC" })
  let fonts = ("New Computer Modern", "Libertinus Serif", "Noto Serif CJK " + variant, "Noto Sans CJK " + variant, "Noto Naskh Arabic")
  set text(lang: language, dir: if node.attrs.dir == "rtl" { rtl } else { ltr }, font: fonts)
  body
}

#let title-of(article) = article.children.first().children.first().children.map(render).sum(default: [])
#let limits-of(article) = article.children.first().children.last().children.map(limit => limit.children.map(plain))

#set document(title: words.title)
#set page(paper: words.paper, margin: (x: 2.3cm, top: 2.5cm, bottom: 2.5cm))
#set text(size: 11pt, hyphenate: false)
#set par(justify: true, leading: 0.6em, spacing: 0.95em)
#set list(indent: 0.8em)
#set enum(indent: 0.8em)
#set table(stroke: rule, inset: (x: 8pt, y: 5.5pt))
#show table: set par(justify: false)
#show raw: set text(size: 1.06em, dir: ltr)
#show raw.where(block: true): set align(left)
#show math.equation: set text(dir: ltr, weight: 400)
#show heading: set par(justify: false)
#show heading: set block(above: 1.4em, below: 0.8em)
#show heading.where(level: 1): set text(size: 21pt)
#show heading.where(level: 2): set text(size: 13.5pt)
#show heading.where(level: 4): set text(style: "italic")

#if is-booklet {
  show: in-language.with(source)
  set align(center)
  set par(justify: false)
  v(22%)
  text(size: 28pt, strong(words.title))
  if words.date != "" { parbreak() + text(size: 15pt, words.date) }
  v(2.5cm)
  let limit(article, key) = text(article.attrs.at(key, default: "–"))
  table(
    columns: 5,
    align: (center, start, center, center, center),
    stroke: none,
    inset: (x: 10pt, y: 7pt),
    table.hline(),
    table.header([], ..("problem", "time_limit", "memory_limit", "page").map(key => strong(words.at(key)))),
    table.hline(stroke: rule),
    ..for article in articles {
      let start = label(article.attrs.letter)
      (strong(article.attrs.letter), link(start, in-language(article, title-of(article))), limit(article, "time_limit"),
       limit(article, "memory_limit"), context counter(page).at(start).first())
    },
    table.hline(),
  )
}

#for rules in source.children.filter(child => child.tag == "rules") {
  show: in-language.with(source)
  page(align(center, heading(words.rules)) + line(length: 100%, stroke: 0.6pt) + rules.children.map(render).join())
}

#for article in articles {
  show: in-language.with(article)
  let letter = attribute(article, "letter")
  let title = if is-booklet [#letter. ] + title-of(article)
  if "pdf" in article.attrs {
    for number in range(1, int(article.attrs.pages) + 1) {
      page(margin: 0pt, {
        if number == 1 { place(hide[#heading(title)#label(letter)]) }
        image(article.attrs.pdf, page: number, width: 100%, height: 100%, fit: "contain")
      })
    }
    continue
  }
  set page(
    header: if is-booklet { text(size: 9pt, box(words.title) + h(1fr) + box(title)) },
    footer: context align(center, text(size: 9pt, dir: ltr, counter(page).display("1 / 1", both: true))),
  )
  align(center, {
    [#heading(title)#label(if is-booklet { letter } else { "A" })]
    limits-of(article).map(((name, value)) => box[#name: #box(strong(value))]).join(h(2.2em))
  })
  line(length: 100%, stroke: 0.6pt)
  for node in article.children.slice(1) { render(node) }
}
