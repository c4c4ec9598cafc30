//! Reads a cell in a field of text.

use cotejo_model::Value;
use cotejo_model::text::is_hyphen;
use cotejo_parser::{Cell, Leftover, Visible, Word};

use super::{Chooser, Said};

impl Chooser<'_> {
    /// What a cell says as text. Doubtful raised text is kept as it stands, since that is right
    /// whatever it means.
    pub(super) fn read_words(&self, visible: &Visible) -> Said {
        match &visible.doubt {
            Some(doubt) if visible.text.is_empty() => Said::refused(doubt),
            _ if visible.text.contains(Cell::SEAM) => Said::refused(Leftover::Seam),
            _ => self.read_text(&visible.text),
        }
    }

    /// As text, "see …" is what the cell says, and `NA` may well be a place.
    pub(super) fn read_plain_words(&self, text: &str) -> Said {
        if text.chars().all(is_hyphen) {
            Said::Empty
        } else if text.len() > "NA".len() && self.lexicon.means(text, &Word::NotApplicable) {
            Said::one_of([Value::NotApplicable])
        } else if self.field.list {
            self.read_list_of_words(text)
        } else {
            Said::one_of([Value::text(text)])
        }
    }

    fn read_list_of_words(&self, text: &str) -> Said {
        // The strongest mark parts the items, so that the weaker ones may stand inside them.
        let mark = ['\n', ';', '、', '，', '،']
            .into_iter()
            .find(|&mark| text.contains(mark));
        let mut items = split_outside_brackets(text, mark.unwrap_or(','));

        if mark != Some('\n')
            && let Some(last) = items.last_mut()
            && let Some([before, after]) = self.lexicon.around_and(last)
        {
            if !before.is_empty() {
                return Said::refused(
                    "may end in one item or in two; put a comma or a line break between items",
                );
            }
            *last = after;
        }
        Said::one_of([Value::List(items.into_iter().map(Value::text).collect())])
    }
}

/// A comma between digits parts nothing either.
fn split_outside_brackets(text: &str, mark: char) -> Vec<&str> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        let is_in_figure = c == ','
            && text[..at].ends_with(char::is_numeric)
            && text[end..].starts_with(char::is_numeric);
        match c {
            '(' | '[' | '（' => depth += 1,
            ')' | ']' | '）' => depth = depth.saturating_sub(1),
            _ if c == mark && depth == 0 && !is_in_figure => {
                items.push(&text[start..at]);
                start = end;
            }
            _ => {}
        }
    }
    items.push(&text[start..]);

    let trimmed = items
        .into_iter()
        .map(|item| item.trim().trim_end_matches([',', ';']));
    trimmed.filter(|item| !item.is_empty()).collect()
}
