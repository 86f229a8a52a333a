// Turns a deck into plain Marp Markdown: fills in each {{directive}} and embeds each picture.
import fs from "node:fs";
import path from "node:path";
import { DeckError, readLabs, readResults, readSources, readText, readWeeks, topicOf } from "./course.js";

/**
 * @typedef {{root: string, deck: string}} Place
 * @typedef {(place: Place, words: string[]) => string} Directive
 */

/**
 * A marked region, or the lines from one that starts with `first` to the next that starts with `last`.
 * @type {Directive}
 */
function code({ root }, [file = "", first, last]) {
  const lines = readText(path.join(root, file)).split("\n");
  const marked = last === undefined;
  const [opening, closing] = marked ? [`// [${first}]`, `// [/${first}]`] : [first, last];
  const begin = lines.findIndex((line) => line.trim().startsWith(opening));
  const end = lines.findIndex((line, k) => k >= begin && line.trim().startsWith(closing));
  if (begin < 0 || end < 0) throw new DeckError(`${file} has no line that starts with "${begin < 0 ? opening : closing}".`);
  const shown = marked ? lines.slice(begin + 1, end) : lines.slice(begin, end + 1);
  const indent = Math.min(...shown.filter((line) => /^ *[^ #]/.test(line)).map((line) => line.search(/\S/)));
  return ["```cpp", ...shown.map((line) => line.replace(new RegExp(`^ {${indent}}`), "")), "```"].join("\n");
}

// A deck names a figure by its column in docs/performance.md, or by its key in the data file.
const keyOfColumn = new Map([["Ours", "rate"], ["Share of the roof", "share_of_roof"]]);

/**
 * One figure of the first result for that machine and kernel.
 * @type {Directive}
 */
function bench({ root }, [machine, kernel, column = ""]) {
  const result = readResults(root).find((each) => each.machine.startsWith(machine) && each.kernel === kernel);
  const figure = result?.[keyOfColumn.get(column) ?? column.toLowerCase()];
  if (!figure) throw new DeckError(`docs/performance.toml has no "${column}" for ${kernel} on ${machine}.`);
  return figure;
}

/** @type {Directive} */
function source({ root }, keys) {
  const sources = readSources(root);
  const cited = keys.map((key) => {
    const found = sources.get(key);
    if (!found) throw new DeckError(`slides/sources.toml lists no source "${key}".`);
    return found.url ? `[${found.title}](${found.url})` : found.title;
  });
  return `<!-- _footer: ${JSON.stringify(cited.join(" · "))} -->`;
}

/**
 * The week's labs, less any that a handout has left out, and its quiz.
 * @type {Directive}
 */
function labs({ root, deck }) {
  const week = readWeeks(root).find((each) => path.basename(each.lecture) === deck);
  if (!week) throw new DeckError("docs/syllabus.toml has no week with this lecture.");
  const known = readLabs(root);
  const rows = [...week.core, ...week.further].flatMap((name) => {
    const lab = known.get(name);
    return lab ? [`| \`${name}\` | ${lab.title} | ${lab.minutes} | ${week.core.includes(name) ? "**Core**" : "Further"} |`] : [];
  });
  const table = rows.length > 0 ? ["| Lab | Idea | Minutes | |", "|---|---|--:|---|", ...rows] : [];
  return [...table, "", `Then test yourself: \`./lab quiz ${topicOf(deck)}\``].join("\n");
}

/** @type {Map<string, Directive>} */
const directives = new Map(Object.entries({ code, bench, source, labs }));

/** @param {string} text */
export const escaped = (text) => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

/**
 * As HTML, because Markdown refuses an SVG that is given as data.
 * @param {string} root
 * @param {string} file Named from the folder of the decks.
 * @param {string} description
 */
function embedded(root, file, description) {
  const type = { ".svg": "svg+xml", ".png": "png", ".jpg": "jpeg" }[path.extname(file)];
  const whole = path.join(root, "slides", file);
  if (!type || !fs.existsSync(whole)) throw new DeckError(`${file} is not an .svg, .png or .jpg file under slides.`);
  return `<p><img alt="${escaped(description)}" src="data:image/${type};base64,${fs.readFileSync(whole, "base64")}"></p>`;
}

/**
 * @param {Place} place
 * @param {string} line
 */
function expandLine(place, line) {
  return line
    .replace(/(\d) (?=(ns|µs|ms|[kKMGT]B|[GT]?FLOP)\b)/g, "$1\u00a0") // A unit stays with its number.
    .replace(/^## Question\b.*/, "$&\n\n<!-- _class: question -->\n")
    .replace(/!\[([^\]]*)\]\(([^)]+)\)/g, (_, alt, file) => embedded(place.root, file, alt))
    .replace(/\{\{([a-z]+)(.*?)\}\}(?!\})/g, (_, name, rest) => {
      const directive = directives.get(name);
      if (!directive) throw new DeckError(`"${name}" is not one of ${[...directives.keys()].join(", ")}.`);
      return directive(place, [...rest.matchAll(/"([^"]*)"|\S+/g)].map((word) => word[1] ?? word[0]));
    });
}

/**
 * @param {Place} place
 * @param {string} text
 */
export function expand(place, text) {
  const title = text.match(/^# (.*)/m)?.[1] ?? place.deck;
  const lines = text.split("\n").map((line, k) => {
    try {
      return expandLine(place, line);
    } catch (error) {
      if (error instanceof DeckError) error.message = `slides/${place.deck}:${k + 1}: ${error.message}`;
      throw error;
    }
  });
  const settings = ["theme: lockstep", "headingDivider: 2", "paginate: true", "lang: en", `title: ${JSON.stringify(title)}`];
  return { title, markdown: ["---", ...settings, "---", ...lines].join("\n") };
}
