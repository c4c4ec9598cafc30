//! Names for collections and fields, from the words of the pages.

use std::collections::HashMap;

use cotejo_model::text::snake;

/// The most words in a name, unless more are needed to tell it from another.
const MOST_WORDS: usize = 7;
/// A name of so many words keeps them all.
const SHORT: usize = 4;
/// Articles and the like, in some languages that a name can be written in.
const LINKING: &str = "the of for and that y e de del la las el los en para un una di della \
                       delle dei il le do da dos das em du des les der die fur von";

/// Words without which a name would say the opposite.
const NEGATIONS: [&str; 10] = [
    "no", "not", "non", "nao", "nicht", "without", "sin", "sem", "senza", "sans",
];

/// Gives out names, each only once.
#[derive(Default)]
pub(super) struct Namer {
    /// Each name given, and how often it has been asked for.
    given: HashMap<String, usize>,
}

impl Namer {
    /// A name from the first of these labels that gives one.
    pub fn name<'a>(
        &mut self,
        labels: impl IntoIterator<Item = &'a str>,
        otherwise: &str,
    ) -> String {
        let Some(label) = labels.into_iter().find(|label| has_name(label)) else {
            return self.unique(otherwise.into());
        };

        let short = short_name(label);
        if self.given.contains_key(&short) {
            self.unique(telling_words(label, 2 * MOST_WORDS).join("_"))
        } else {
            self.unique(short)
        }
    }

    /// The name, with a number if it is taken.
    pub fn unique(&mut self, name: String) -> String {
        let mut numbered = name.clone();
        while self.given.contains_key(&numbered) {
            let asked = self.given.entry(name.clone()).or_default();
            *asked += 1;
            numbered = format!("{name}_{asked}");
        }
        self.given.insert(numbered.clone(), 1);
        numbered
    }
}

/// Whether a label is written in letters that a name can have.
pub(super) fn has_name(label: &str) -> bool {
    let letters = label.chars().filter(|c| c.is_alphabetic()).count();
    let kept = snake(label).bytes().filter(u8::is_ascii_alphabetic).count();
    !words(label).is_empty() && 2 * kept >= letters
}

/// The words that all these names of pages start with.
pub(super) fn shared_start<'a>(mut names: impl Iterator<Item = &'a str>) -> &'a str {
    let mut shared = names.next().unwrap_or_default();
    for name in names {
        while !name.starts_with(shared) {
            shared = &shared[..shared.rfind(['-', '_', ' ']).unwrap_or(0)];
        }
    }
    shared
}

/// A label as a name.
pub(super) fn short_name(label: &str) -> String {
    telling_words(label, MOST_WORDS).join("_")
}

/// The name of one part of a label, after what all its parts have in common.
pub(super) fn part_name(head: &str, own: &str) -> String {
    let mut kept = telling_words(own, MOST_WORDS.min(4));
    if has_name(head) {
        kept.splice(
            ..0,
            telling_words(head, MOST_WORDS.saturating_sub(kept.len()).max(4)),
        );
    }
    kept.join("_")
}

/// A long label loses its linking words first, then any long brackets, then its middle.
fn telling_words(label: &str, most: usize) -> Vec<String> {
    let shorten = |text| {
        let mut kept = words(text);
        if kept.len() > most.min(SHORT) {
            let first = kept.remove(0);
            kept.retain(|word| !LINKING.split(' ').any(|linking| linking == word));
            kept.insert(0, first);
        }
        kept
    };

    let mut kept = shorten(label);
    if kept.len() > most
        && let Some((before, bracket)) = label.split_once(" (")
        && has_name(before)
        && shorten(bracket).len() > SHORT
    {
        kept = shorten(before);
    }

    // The end of a label is mostly what tells it from its neighbours.
    if kept.len() > most {
        let start = most.div_ceil(2);
        let middle: Vec<String> = kept.drain(start..kept.len() - most / 2).collect();
        let negations = middle
            .into_iter()
            .filter(|word| NEGATIONS.contains(&word.as_str()));
        kept.splice(start..start, negations);
    }
    kept
}

/// A label's words, with any leading number moved to the end, since a name starts with a letter.
fn words(label: &str) -> Vec<String> {
    let mut spelled = String::new();
    let mut word = String::new();
    for c in without_marks(label).chars() {
        // `maxRetries` is two words, but `vCPU` and `GiB` are one.
        let ends_word = word.len() > 2 && word.ends_with(char::is_lowercase) && c.is_uppercase();
        if ends_word {
            spelled.push(' ');
        }
        if ends_word || !c.is_alphabetic() {
            word.clear();
        }

        match c {
            '%' => spelled.push_str(" percent "),
            'ß' => spelled.push_str("ss"),
            _ => spelled.push(c),
        }
        word.extend(c.is_alphabetic().then_some(c));
    }

    let snake = snake(&spelled);
    let mut words: Vec<String> = snake.split('_').map(String::from).collect();
    match words
        .iter()
        .position(|it| it.starts_with(char::is_alphabetic))
    {
        Some(first) => words.rotate_left(first),
        None => words.clear(),
    }
    words
}

/// A label without the number of a section, and with `I/O` and `N.º` as one word.
fn without_marks(label: &str) -> String {
    let is_number = |word: &str| word.ends_with('.') && !word.contains(char::is_alphabetic);
    let mut words: Vec<String> = Vec::new();
    for word in label.split(' ').skip_while(|word| is_number(word)) {
        let letters: Vec<char> = word.trim_end_matches([':', ',']).chars().collect();
        match letters[..] {
            [first, '/' | '.', last] if first.is_alphabetic() => {
                words.push(format!("{first}{last}"))
            }
            _ => words.push(word.into()),
        }
    }
    words.join(" ")
}

/// A label of a cell with several figures, cut as the cell is.
#[derive(Debug, PartialEq)]
pub(super) struct SplitLabel<'a> {
    /// What the parts have in common, before a colon.
    pub head: &'a str,
    /// One for each part between slashes.
    pub parts: Vec<&'a str>,
    /// For a figure in brackets.
    pub bracket: Option<&'a str>,
}

impl<'a> SplitLabel<'a> {
    /// The label in so many parts, if it has them.
    pub fn of(label: &'a str, parts: usize, has_bracket: bool) -> Option<Self> {
        let bracketed = label.strip_suffix(')').and_then(|it| it.rsplit_once('('));
        let (label, bracket) = match bracketed {
            Some((before, inner)) if has_bracket => (before, Some(inner.trim())),
            _ => (label, None),
        };

        let after_colon = label.split_once(':').filter(|_| parts > 1);
        let in_brackets = bracketed.filter(|_| parts > 1 && !has_bracket);
        let ways = after_colon.into_iter().chain(in_brackets);
        ways.chain([("", label)]).find_map(|(head, rest)| {
            let found = if parts == 1 {
                vec![rest.trim()]
            } else {
                between_slashes(rest)
            };
            (found.len() == parts).then(|| Self {
                head: head.trim(),
                parts: found,
                bracket,
            })
        })
    }
}

/// The slash of `I/O` or `MB/s` parts nothing.
fn between_slashes(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut from = 0;
    for (at, _) in text.match_indices('/') {
        let letters = text[at + 1..].chars().take_while(|c| c.is_alphabetic());
        if letters.count() != 1 {
            parts.push(text[from..at].trim());
            from = at + 1;
        }
    }
    parts.push(text[from..].trim());
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_identifiers_and_differ() {
        let mut namer = Namer::default();
        let labels = [
            "Memory (GiB)",
            "maxRetries",
            "% read",
            "30 day price",
            "Memory: GiB",
            "容量",
        ];

        let names = labels.map(|label| namer.name([label], "field"));
        let wanted = "memory_gib max_retries percent_read day_price_30 memory_gib_2 field";
        assert_eq!(names.join(" "), wanted);
    }

    #[test]
    fn a_long_label_keeps_its_ends_and_its_negation() {
        let label = "Max sustained data disk rate when not cached: bytes per second";

        assert_eq!(
            short_name(label),
            "max_sustained_data_disk_not_bytes_per_second"
        );
    }

    #[test]
    fn a_label_is_cut_as_its_cells_are() {
        let split = SplitLabel::of("Throughput: I/O per second / MB/s (cache in GiB)", 2, true);

        let wanted = SplitLabel {
            head: "Throughput",
            parts: vec!["I/O per second", "MB/s"],
            bracket: Some("cache in GiB"),
        };
        assert_eq!(split, Some(wanted));
        assert_eq!(SplitLabel::of("Throughput", 2, false), None);
    }
}
