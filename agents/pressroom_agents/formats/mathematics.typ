// Sets the tree that mathematics.py makes. Its strings become symbols and text, and none is evaluated.
#let accents = ("^": "\u{302}", "~": "\u{303}", "¯": "\u{304}", "˙": "\u{307}", "¨": "\u{308}", "→": "\u{20d7}")

#let token(node) = {
  let single = node.text.clusters().len() == 1
  if node.text == "" { [] }
  else if node.tag == "mtext" { text(node.text) }
  else if node.tag == "mi" and not single { math.op(node.text, limits: node.text in ("lim", "max", "min")) }
  else if node.attributes.at("mathvariant", default: "") == "normal" { math.upright(symbol(node.text)) }
  else if single { [#symbol(node.text)] }
  else { [#node.text] }
}

#let set-math(node) = {
  let tag = node.tag
  if tag in ("mi", "mn", "mo", "mtext") { return token(node) }
  if tag == "mtable" {
    let rows = node.children.map(row => row.children)
    let sides = rows.flatten().map(cell => cell.attributes.at("columnalign", default: "center"))
    if "right" in sides {
      return rows.map(row => row.map(set-math).join($&$.body)).join(linebreak())
    }
    return math.mat(delim: none, align: if "left" in sides { left } else { center }, ..rows.map(row => row.map(set-math)))
  }
  let parts = node.children.map(set-math)
  let row = parts.sum(default: [])
  let over = if tag == "mover" { node.children.last().text }
  if tag == "mfrac" and node.attributes.at("linethickness", default: "") == "0" { math.vec(delim: none, ..parts) }
  else if tag == "mfrac" { math.frac(..parts) }
  else if tag == "msqrt" { math.sqrt(row) }
  else if tag == "mroot" { math.root(..parts.rev()) }
  else if tag == "msub" { math.attach(parts.first(), b: parts.last()) }
  else if tag == "msup" and node.children.last().text == "′" { math.attach(parts.first(), tr: math.primes(1)) }
  else if tag == "msup" { math.attach(parts.first(), t: parts.last()) }
  else if tag in ("msubsup", "munderover") { math.attach(parts.first(), b: parts.at(1), t: parts.last()) }
  else if over == "―" { math.overline(parts.first()) }
  else if over == "⏞" { math.overbrace(parts.first()) }
  else if over != none and over in accents { math.accent(parts.first(), accents.at(over)) }
  else if tag == "munder" and node.children.last().text == "⏟" { math.underbrace(parts.first()) }
  else if tag in ("munder", "mover") {
    let base = if node.children.first().text in ("∑", "∏") { parts.first() } else { math.limits(parts.first()) }
    if tag == "munder" { math.attach(base, b: parts.last()) } else { math.attach(base, t: parts.last()) }
  }
  else if node.children.any(child => child.attributes.at("stretchy", default: "") == "true") { math.lr(row) }
  else { row }
}
