//! The days that a text can be.

use jiff::civil::Date;

use super::{Lexicon, Meaning};

/// Every reading of a whole text as a day with a four-digit year: one for `2026-05-07`, and two for `07/05/2026`.
pub fn dates(text: &str, lexicon: &Lexicon) -> Vec<Date> {
    let (mut numbers, mut named_month, mut fillers) = (Vec::new(), None, 0);
    for word in text
        .split(|c: char| !c.is_alphanumeric() || "年月日년월일".contains(c))
        .filter(|word| !word.is_empty())
    {
        let digits = word.trim_end_matches(char::is_alphabetic);
        let month = || {
            lexicon.meanings(word).iter().find_map(|meaning| {
                if let Meaning::Month(month) = meaning {
                    Some(*month)
                } else {
                    None
                }
            })
        };
        match digits.parse::<i16>() {
            // Up to two letters may follow a day, as in `1st` and `1er`.
            Ok(number) if word.len() - digits.len() <= 2 => {
                numbers.push((number, digits.len() == 4))
            }
            _ if named_month.is_none() && month().is_some() => named_month = month(),
            _ if matches!(word.to_lowercase().as_str(), "de" | "del" | "of") => fillers += 1,
            _ => return Vec::new(),
        }
    }
    let day = |year, month: i16, day: i16| {
        Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
    };
    let mut dates: Vec<Date> = match (named_month, &numbers[..]) {
        (Some(month), &[(a, false), (year, true)] | &[(year, true), (a, false)]) => {
            day(year, month.into(), a).into_iter().collect()
        }
        (None, &[(year, true), (a, false), (b, false)]) if fillers == 0 => {
            day(year, a, b).into_iter().collect()
        }
        (None, &[(a, false), (b, false), (year, true)]) if fillers == 0 => {
            day(year, b, a).into_iter().chain(day(year, a, b)).collect()
        }
        _ => Vec::new(),
    };
    dates.dedup();
    dates
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn day_and_month_may_swap_unless_the_year_leads_or_the_month_is_named() {
        let lexicon = Lexicon::built_in();
        let read = |text| {
            dates(text, &lexicon)
                .iter()
                .map(Date::to_string)
                .collect::<Vec<_>>()
                .join(" or ")
        };
        assert_eq!(read("07/05/2026"), "2026-05-07 or 2026-07-05");
        for sure in [
            "2026-05-07",
            "7 de mayo de 2026",
            "May 7th, 2026",
            "2026年5月7日",
        ] {
            assert_eq!(read(sure), "2026-05-07");
        }
        assert_eq!(read("2026-13-07"), "");
    }
}
