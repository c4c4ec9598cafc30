//! Labels for the parts of a cell that holds several figures.

use cotejo_model::{Collection, Compound, Pattern, Piece};

/// The label of one field of a compound, from the label of the whole.
///
/// Pages mostly shape the label like the cell: `Disk: IOPS / MBps` stands above `4000 / 32`, and
/// gives `Disk: IOPS` and `Disk: MBps`. Where they do not, the parts are told apart by their units,
/// or else by their numbers.
pub(super) fn part(
    label: &str,
    compound: &Compound,
    field: &str,
    collection: &Collection,
) -> Option<String> {
    let place = compound.slots().position(|slot| slot == field)?;

    let mut forms: Vec<&Pattern> = compound.forms.iter().collect();
    forms.sort_by_key(|form| std::cmp::Reverse(form.slots().count()));
    let mut fullest = forms.into_iter().filter(|form| form.slots().count() > 1);
    if let Some(label) = fullest.find_map(|form| split(label, form, field)) {
        return Some(label);
    }

    let unit_of = |slot: &str| collection.fields.get(slot)?.unit.as_deref();
    let alike = compound
        .slots()
        .filter(|slot| unit_of(slot) == unit_of(field));
    if alike.count() == 1 {
        return Some(label.into());
    }
    Some(format!("{label} · {}", place + 1))
}

/// A field's part of a label that has the marks of this form.
fn split(label: &str, form: &Pattern, field: &str) -> Option<String> {
    let label = label
        .replace('（', " (")
        .replace('）', ")")
        .replace('：', ": ");
    let (subject, parts) = match label.rsplit_once(':') {
        Some((subject, parts)) => (Some(subject.trim()), parts),
        None => (None, label.as_str()),
    };

    let mut rest = parts.trim();
    let (mut open_slot, mut found) = (None, None);
    for piece in &form.0 {
        match piece {
            Piece::Slot(slot) => open_slot = Some(slot.as_str()),
            Piece::Words(mark) => {
                let (before, after) = cut(rest, mark)?;
                if open_slot.take() == Some(field) {
                    found = Some(before);
                }
                rest = after;
            }
        }
    }
    if open_slot == Some(field) {
        found = Some(rest);
    }

    let part = found?.trim();
    if part.is_empty() || part.matches('(').count() != part.matches(')').count() {
        return None;
    }
    Some(subject.map_or(part.into(), |subject| format!("{subject}: {part}")))
}

/// Cuts a text at a mark that is in no doubt: `E/S / MBps` is cut at the slash between spaces.
fn cut<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let spaced = format!(" {mark} ");
    if text.contains(&spaced) {
        return text.split_once(&spaced);
    }
    text.split_once(mark)
        .filter(|(_, after)| !after.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(label: &str, form: &str) -> Vec<String> {
        let compound = Compound {
            forms: vec![form.parse().unwrap()],
        };
        let label_of = |slot| part(label, &compound, slot, &Collection::default()).unwrap();
        compound.slots().map(label_of).collect()
    }

    #[test]
    fn a_label_that_is_shaped_like_the_cell_is_split() {
        assert_eq!(
            parts("Disco local: E/S / MBps (caché en GiB)", "{a} / {b} ({c})"),
            [
                "Disco local: E/S",
                "Disco local: MBps",
                "Disco local: caché en GiB"
            ]
        );
        assert_eq!(parts("NICs/Mbps", "{a} / {b}"), ["NICs", "Mbps"]);
    }

    #[test]
    fn any_other_is_numbered() {
        assert_eq!(
            parts("Disk (read/write)", "{a}/{b}"),
            ["Disk (read/write) · 1", "Disk (read/write) · 2"]
        );
        assert_eq!(
            parts("Latency", "{a} > {b}"),
            ["Latency · 1", "Latency · 2"]
        );
    }
}
