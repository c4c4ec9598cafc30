//! Reads a cell that feeds several fields, by the first of its forms that fits.

use cotejo_model::text::{is_hyphen, quote};
use cotejo_model::{Kind, Pattern, Piece};
use cotejo_parser::{Cell, Reading, normalize};

use super::{Chooser, Refusal, Said};

/// The most pieces of one cell that are tried as a value.
const MOST_TRIES: usize = 500;

/// One field of a compound.
#[derive(Clone, Debug)]
pub struct Part<'a> {
    /// The name of its slot.
    pub name: &'a str,
    /// How its piece of the cell is read.
    pub chooser: Chooser<'a>,
}

/// What a cell says about each part. A part that the cell's form lacks has `None`.
pub fn read_compound(forms: &[Pattern], parts: &[Part], cell: &Cell) -> Vec<Option<Said>> {
    let Some(first) = parts.first() else {
        return Vec::new();
    };
    let visible = first.chooser.lexicon.visible(cell);
    match visible.doubt {
        Some(doubt) => vec![Some(Said::refused(doubt)); parts.len()],
        None => read_compound_text(forms, parts, &visible.text),
    }
}

/// What a text with no markup says about each part.
pub fn read_compound_text(forms: &[Pattern], parts: &[Part], text: &str) -> Vec<Option<Said>> {
    let mut said = read_unmarked(forms, parts, text);
    let Some(last) = parts.last() else {
        return said;
    };

    let is_readable = said.iter().flatten().all(Said::is_readable);
    for (mark, bare) in last.chooser.without_marks(text, is_readable) {
        for (said, repaired) in said.iter_mut().zip(read_unmarked(forms, parts, bare)) {
            match (&mut *said, repaired) {
                (Some(known), Some(repaired @ Said::OneOf(_))) => known.add_repair(repaired, mark),
                (Some(Said::Unreadable(_)), repaired)
                    if repaired.as_ref().is_none_or(Said::is_readable) =>
                {
                    *said = repaired;
                }
                _ => {}
            }
        }
    }
    said
}

fn read_unmarked(forms: &[Pattern], parts: &[Part], text: &str) -> Vec<Option<Said>> {
    let Some(first) = parts.first() else {
        return Vec::new();
    };
    let text = normalize(text);
    let for_every_part = |said: Said| vec![Some(said); parts.len()];

    // A cell that starts with a figure is never absent, so most are not read whole.
    let whole = if text.starts_with(|c: char| c.is_ascii_digit()) {
        Vec::new()
    } else {
        first.chooser.lexicon.read_text(&text).whole
    };
    if let Some(absent) = parts
        .iter()
        .map(|part| part.chooser.absence(&whole).map(Some))
        .collect()
    {
        return absent;
    }

    let mut cutter = Cutter {
        parts,
        tries: 0,
        refusal: None,
        said: vec![None; parts.len()],
        found: None,
    };
    for form in forms {
        cutter.cut(&form.0, &text);
        if cutter.tries > MOST_TRIES {
            return for_every_part(Said::refused("can be cut into its parts in too many ways"));
        }
        if let Some(found) = cutter.found.take() {
            return found;
        }
    }

    if whole.contains(&Reading::Unlimited) {
        return parts
            .iter()
            .map(|part| Some(part.chooser.read_unmarked(&text)))
            .collect();
    }
    for_every_part(Said::refused(cutter.refusal.unwrap_or_else(|| {
        let forms: Vec<String> = forms.iter().map(|form| format!("`{form}`")).collect();
        format!("does not have the form {}", forms.join(" or "))
    })))
}

/// Tries every way to cut a text by a form.
struct Cutter<'a> {
    parts: &'a [Part<'a>],
    tries: usize,
    /// Why the first piece that was no value was none.
    refusal: Option<String>,
    /// What the pieces cut so far say.
    said: Vec<Option<Said>>,
    /// What all whole cuts say.
    found: Option<Vec<Option<Said>>>,
}

impl Cutter<'_> {
    fn cut(&mut self, form: &[Piece], text: &str) {
        match form {
            [] if matches!(text.trim(), "" | ".") => self.keep_cut(),
            [] => {}
            [Piece::Words(words), later @ ..] => {
                if let Some(rest) = strip_words(text, words) {
                    self.cut(later, rest);
                }
            }
            [Piece::Slot(name)] => self.fill(name, text, &[], ""),
            [Piece::Slot(name), later @ ..] => {
                for (at, _) in text.char_indices().filter(|(_, c)| !c.is_whitespace()) {
                    if self.tries <= MOST_TRIES && may_start(later, &text[at..]) {
                        self.fill(name, &text[..at], later, &text[at..]);
                    }
                }
            }
        }
    }

    /// Reads a piece as the part of this name, and goes on with the rest.
    fn fill(&mut self, name: &str, piece: &str, later: &[Piece], rest: &str) {
        let Some(index) = self.parts.iter().position(|part| part.name == name) else {
            return;
        };
        let piece = piece.trim();
        if piece.is_empty() {
            return;
        }

        self.tries += 1;
        match self.parts[index].chooser.read_unmarked(piece) {
            Said::Unreadable(Refusal::Text(why) | Refusal::Ragged(why)) => {
                self.refusal
                    .get_or_insert_with(|| format!("holds {}, which {why}", quote(piece)));
            }
            said => {
                let outer = self.said[index].replace(said);
                self.cut(later, rest);
                self.said[index] = outer;
            }
        }
    }

    /// Figures that can be cut in two ways are ambiguous. Text takes as little as it can.
    fn keep_cut(&mut self) {
        let Some(found) = &mut self.found else {
            self.found = Some(self.said.clone());
            return;
        };
        for ((known, said), part) in found.iter_mut().zip(&self.said).zip(self.parts) {
            if part.chooser.field.kind != Kind::Text
                && let (Some(known), Some(Said::OneOf(candidates))) = (known, said)
            {
                known.add_candidates(candidates.clone());
            }
        }
    }
}

fn may_start(form: &[Piece], text: &str) -> bool {
    match form.first() {
        Some(Piece::Words(words)) => strip_words(text, words).is_some(),
        _ => true,
    }
}

/// The text after a form's fixed words. Case, spaces and the kind of dash do not count.
fn strip_words<'t>(text: &'t str, words: &str) -> Option<&'t str> {
    let plain = |c: char| match c {
        '×' => 'x',
        _ if is_hyphen(c) => '-',
        _ => c.to_lowercase().next().unwrap_or(c),
    };

    let mut rest = text;
    for wanted in normalize(words).chars().filter(|c| !c.is_whitespace()) {
        rest = rest
            .trim_start()
            .strip_prefix(|c| plain(c) == plain(wanted))?;
    }
    Some(rest)
}
