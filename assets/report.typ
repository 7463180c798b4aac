// Layout of the PDF. All content arrives as JSON from depscreen/report/pdf.py and is never evaluated.
#let report = json(bytes(sys.inputs.report))
#let ink = rgb("#1F2A30")
#let muted = rgb("#55636A")
#let rule = 0.5pt + rgb("#D5DCDF")
#let colours = (positive: rgb("#B34E00"), negative: rgb("#0065A0"), inconclusive: muted)

#set document(title: "Depression screening report")
#let fonts = (
  "DejaVu Sans",
  (name: "NanumGothicCoding", covers: regex("\p{Hangul}")),
  "Noto Sans Devanagari",
  "Noto Sans Thai",
  "Droid Sans Fallback",
)
#set text(font: fonts, size: 8.3pt, fill: ink, lang: "en")
#set par(leading: 0.58em, spacing: 0.85em)
#let small(body) = text(size: 7.2pt, fill: muted, body)
#set page(
  paper: "a4",
  margin: (x: 16mm, top: 20mm, bottom: 19mm),
  header: small[#report.label · #report.date #h(1fr) #strong(report.banners.join(" · "))],
  footer: small[
    #report.disclaimer #h(1fr) #context counter(page).display("1 of 1", both: true) \
    #report.pack
  ],
)
#show heading.where(level: 1): set text(size: 10.5pt, fill: rgb("#1F6F78"))
#show heading.where(level: 2): set text(size: 8.8pt)
#show heading: set block(above: 1.3em, below: 0.7em)
#set table(stroke: (x, y) => (bottom: rule), inset: (x: 3pt, y: 3.5pt))

#let chart(svg) = image(bytes(svg), format: "svg", width: 100%)
#let pairs(..cells) = grid(columns: (1fr, 1fr), column-gutter: 3mm, row-gutter: 2.5mm, ..cells)
#let panel(colour, body) = block(
  width: 100%, inset: 7pt, fill: colour.lighten(93%), stroke: (left: 2.5pt + colour), body,
)
#let quotes(items) = for item in items {
  pad(left: 8pt)[
    #if item.kind != "" { strong(item.kind + "  ") }
    #if item.when != "" { small(item.when + "  ") }
    #if item.question != "" { text(fill: muted)[Asked: “#item.question” ] }
    “#item.text”
  ]
}

#text(size: 16pt, weight: "bold")[Depression screening report]

*Participant:* #report.label #h(2em) *Interview date:* #report.date

#for banner in report.banners { panel(rgb("#9A6A00"), strong(banner)) }

#if report.safety.kind != none {
  panel(rgb((stated: "#B3261E", hint: "#9A6700", history: "#52606A").at(report.safety.kind)))[
    #text(size: 10pt, strong(report.safety.title)) \
    #report.safety.detail
    #quotes(report.safety.quotes)
  ]
} else [#report.safety.title #report.safety.detail]

#panel(colours.at(report.decision))[
  #report.probability_title

  #grid(
    columns: (auto, 1fr), column-gutter: 12pt, align: horizon,
    text(size: 22pt, weight: "bold", report.probability),
    [#text(size: 10.5pt, fill: colours.at(report.decision), strong(report.verdict)) \ #report.reason],
  )
  #small((report.interval, report.severity, report.settings).filter(part => part != "").join(" · "))
]
#if report.gauge != () { chart(report.gauge) }

#if report.admissions != () [
  *Symptoms that were admitted, and not scored*
  #quotes(report.admissions)
]
#if report.questionnaire != "" [
  = Questionnaire
  #report.questionnaire #strong(report.disagreement)
]
#if report.note != "" [
  = Clinician's note
  #report.note
]

= What each input contributed
#table(
  columns: (auto, auto, 1fr),
  ..report.models.map(model => (
    strong(model.name), model.status, [#model.effect #if model.basis != "" [\ #small(model.basis)]],
  )).flatten(),
)
#if report.contributions != () { chart(report.contributions) }

= Input quality
#table(columns: (auto, 1fr), ..report.quality.map(((name, line)) => (strong(name), line)).flatten())
#list(..report.warnings)

#if report.observed_face != () {
  block(breakable: false)[
    = Observed facial measures
    #table(columns: (auto, 1fr, auto, 1fr), ..report.observed_face.flatten())
    #small[Descriptions of the recording. They are not scored.]
  ]
}

#if report.explanations != () [
  = What lies behind the scores
  #for section in report.explanations {
    let body = [
      == #section.title
      #if section.remark != "" { block(sticky: true, small(section.remark)) }
      #if section.passages != () {
        table(
          columns: (auto, 1fr),
          ..section.passages.map(((lean, words)) => (lean, [“#words”])).flatten(),
        )
      }
      #let measures = if section.measures != () {
        (text(size: 7.2pt, table(columns: (3fr, 2.2fr, 1.4fr, auto), ..section.measures.flatten())),)
      }
      #if section.charts == () { for each in (..measures,) { each } } else { pairs(..measures, ..section.charts.map(chart)) }
    ]
    block(breakable: section.passages != (), body)
  }
]

#if report.curves != () [
  #block(breakable: false)[
    = How well this works on held-out people
    #if report.caution != "" { par(report.caution) }
    #pairs(..report.curves.map(chart))
    #small[Dots mark the threshold. Bands and brackets are 95% intervals.]
  ]
  #list(..report.at_threshold)
  #block(breakable: false)[
    == Out of 100 people, at this prevalence and threshold
    #pairs(..report.hundreds.map(rows => table(
      columns: (1fr, auto, auto, auto),
      align: (left, right, right, right),
      ..rows.first().map(cell => small(strong(cell))), ..rows.slice(1).flatten(),
    )))
  ]
]

= Limits
#set text(size: 7.2pt)
#list(
  report.disclaimer,
  ..report.limits,
  ..if report.spelled_out {
    ([Characters that the report's fonts lack are given by their Unicode number, as in \[U+1200\].],)
  },
)
