//! Values, and the ways in which a cell may print them. `@` stands for what is being wrapped.

use super::dice::Dice;

/// These enclose the digits that are a name or a value, and not markup.
pub const START_OF_DIGITS: char = '⟦';
pub const END_OF_DIGITS: char = '⟧';

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Markdown,
    Html,
    None,
}

/// A value and the text of its cell.
pub struct Cell {
    pub json: String,
    pub text: String,
}

/// Markup that changes nothing.
const MARKDOWN: &[&str] = &[
    "**@**",
    "_@_",
    "`@`",
    "[@](https://example.test/limits)",
    "~~230~~ @",
    "@<!-- was 12 -->",
    "@ {/* was 12 */}",
    "@[^a]",
    "@\\*",
    ":::no-loc text=\"@\":::",
];
const HTML: &[&str] = &[
    "<b>@</b>",
    "<span class=\"value\">@</span>",
    "<a href=\"/limits\">@</a>",
    "<del>230</del> @",
    "<span style=\"text-decoration: line-through\">99</span>@",
    "<span hidden>7</span>@",
    "@<span style=\"display: none\">0</span>",
    "@<sup>1</sup>",
    "@<sup>1,3</sup>",
    "@<sup><a href=\"#fn3\">[3]</a></sup>",
    "@&nbsp;",
    "@<br>",
];
const PLAIN: &[&str] = &["@*", "@¹", " @ ", "@†"];

/// Markup that a careless reader would take for part of the value.
const SNARES: &[&str] = &[
    "@<span class=\"superscript\">4</span>",
    "@<span class=\"x\">1</span>",
    "@<small>4</small>",
    "@<sub>4</sub>",
    "@<a href=\"/notes\">4</a>",
    "<span class=\"was\">230</span> @",
    "<span class=\"was\">230</span>@",
    "@<sup>4</sup>",
    "@ <img src=\"info.png\">",
    "@ <i class=\"fa fa-info\"></i>",
];

pub fn value(field: &str, dice: &mut Dice) -> Cell {
    let digits = dice.roll(1..8) as u32;
    let number = match dice.roll(1..10_u64.pow(digits)) {
        // A raised mark on these may be a power, so even an ordinary page is refused for it.
        2 | 10 => 3,
        number => number,
    };
    let figure = marked(&grouped(number, dice.pick(&["", ",", "\u{a0}"])));

    let (json, text) = match field {
        "tokens" if dice.one_in(4) => {
            let scale = dice.pick(&["@K", "@k", "@ thousand"]);
            ((number * 1000).to_string(), scale.replace('@', &figure))
        }
        "tokens" => (number.to_string(), figure),
        "size" => (
            number.to_string(),
            dice.pick(&["@ MB", "@MB", "@"]).replace('@', &figure),
        ),
        "price" => {
            // The last digit is no zero, so that JSON prints the same digits.
            let price = format!("{}.{}{}", number % 1000, dice.roll(0..10), dice.roll(1..10));
            let text = dice
                .pick(&["$@", "@ USD", "@"])
                .replace('@', &marked(&price));
            (price, text)
        }
        _ if dice.one_in(2) => ("true".into(), dice.pick(&["Yes", "✓", "✅"]).into()),
        _ => ("false".into(), dice.pick(&["No", "❌"]).into()),
    };
    Cell { json, text }
}

pub fn marked(digits: &str) -> String {
    format!("{START_OF_DIGITS}{digits}{END_OF_DIGITS}")
}

fn grouped(number: u64, separator: &str) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!(
            "{}{separator}{:03}",
            grouped(thousands, separator),
            number % 1000
        ),
    }
}

/// The text, now and then in markup that leaves its meaning as it is.
pub fn dressed(text: &str, markup: Markup, dice: &mut Dice) -> String {
    if dice.one_in(2) {
        return text.into();
    }

    let dresses = match markup {
        Markup::Markdown if dice.one_in(2) => MARKDOWN,
        Markup::Markdown | Markup::Html => HTML,
        Markup::None => PLAIN,
    };
    dice.pick(dresses).replace('@', text)
}

/// The cell printed so that a reader of the page still sees its value, but a program may not.
pub fn snared(cell: &Cell, dice: &mut Dice) -> String {
    if cell.json == "true" {
        let icons = [
            "<img src=\"yes.png\">",
            "<img src=\"yes.png\" alt=\"Yes\">",
            "<svg aria-label=\"Supported\"></svg>",
            "<i class=\"fa fa-check\"></i>",
            "<input type=\"checkbox\" checked>",
            "<span class=\"tick\"></span>",
        ];
        return dice.pick(&icons).into();
    }
    if cell.text.contains('.') && dice.one_in(2) {
        let cents = dice.pick(&["<sup>", "<small>", "<span class=\"cents\">", "<sup>."]);
        return cell.text.replace('.', cents);
    }
    if cell.text.ends_with('K') {
        return cell.text.replace(
            'K',
            dice.pick(&["<small>K</small>", "<sup>K</sup>", "<sub>K</sub>"]),
        );
    }
    dice.pick(SNARES).replace('@', &cell.text)
}
