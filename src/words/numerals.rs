//! Reads amounts as people write them: 4.5, $1,200, ２千円, 3万5000円.

use super::fold::usual_width;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Amount {
    pub value: f64,
    pub is_money: bool,
}

const CURRENCY_SIGNS: [char; 6] = ['$', '¥', '￥', '€', '£', '円'];
const KANJI_DIGITS: &str = "〇一二三四五六七八九";
/// A text is a number with its unit, such as "12 kg", if no more characters than this follow the number.
const LONGEST_UNIT: usize = 8;

pub fn is_currency_sign(character: char) -> bool {
    CURRENCY_SIGNS.contains(&usual_width(character))
}

/// The amount that `text` starts with, and the text after it.
pub fn amount(text: &str) -> Option<(Amount, &str)> {
    let unsigned = text.strip_prefix(is_currency_sign).map(str::trim_start);
    let (value, rest) = number(unsigned.unwrap_or(text))?;
    let after_sign = rest.trim_start().strip_prefix(is_currency_sign).filter(|_| unsigned.is_none());
    Some((Amount { value, is_money: unsigned.or(after_sign).is_some() }, after_sign.unwrap_or(rest)))
}

/// The amount that an attribute's text states, and its unit: the whole of "12 kg", or the price in "Lamp, $24".
pub fn amount_within(text: &str) -> Option<(Amount, &str)> {
    let is_digit = |character: char| usual_width(character).is_ascii_digit();
    let text = text.trim();
    let negated = text.strip_prefix(['-', '−']);
    if let Some((found, unit)) = amount(negated.unwrap_or(text))
        // 千葉 and 一覧 are no numbers, and neither are 12:30 and 2024-05-01.
        && (found.is_money || text.contains(is_digit))
        && unit.chars().count() <= LONGEST_UNIT
        && !unit.contains(is_digit)
    {
        return Some((Amount { value: if negated.is_some() { -found.value } else { found.value }, ..found }, unit));
    }
    let mut rest = text.contains(is_currency_sign).then_some(text)?;
    while let Some(first) = rest.chars().next() {
        match amount(rest) {
            Some((found, _)) if found.is_money => return Some((found, "")),
            Some((_, after)) => rest = after,
            None => rest = &rest[first.len_utf8()..],
        }
    }
    None
}

/// Digits and kanji numerals, in any mixture.
fn number(text: &str) -> Option<(f64, &str)> {
    // In 3万5千20, the myriads are 30,000, the section is 5,000 and the digits are 20.
    let (mut myriads, mut section, mut digits) = (0.0, 0.0, None);
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let mut after = &rest[first.len_utf8()..];
        let scale = |scales: &[(char, f64)]| scales.iter().find(|(kanji, _)| *kanji == first).map(|(_, scale)| *scale);
        if let Some(digit) = KANJI_DIGITS.chars().position(|kanji| kanji == first) {
            digits = Some(10.0 * digits.unwrap_or(0.0) + digit as f64);
        } else if let Some(scale) = scale(&[('十', 1e1), ('百', 1e2), ('千', 1e3)]) {
            section += scale * digits.take().unwrap_or(1.0);
        } else if let Some(scale) = scale(&[('万', 1e4), ('億', 1e8)]).filter(|_| rest.len() < text.len()) {
            myriads += scale * (std::mem::take(&mut section) + digits.take().unwrap_or(0.0));
        } else if let Some((value, following)) = decimal(rest).filter(|_| digits.is_none()) {
            (digits, after) = (Some(value), following);
        } else {
            break;
        }
        rest = after;
    }
    let value = myriads + section + digits.unwrap_or(0.0);
    (rest.len() < text.len() && value.is_finite()).then_some((value, rest))
}

/// 1,200.50. A comma counts only before exactly three digits.
fn decimal(text: &str) -> Option<(f64, &str)> {
    let digits_in = |text: &str| text.chars().map(usual_width).take_while(char::is_ascii_digit).take(4).count();
    let (mut written, mut end) = (String::new(), 0);
    for (at, character) in text.char_indices() {
        let next = at + character.len_utf8();
        match usual_width(character) {
            digit @ '0'..='9' => written.push(digit),
            ',' if at > 0 && character != '、' && digits_in(&text[next..]) == 3 => {}
            '.' if at > 0 && !written.contains('.') && digits_in(&text[next..]) > 0 => written.push('.'),
            _ => break,
        }
        end = next;
    }
    Some((written.parse().ok()?, &text[end..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_amount_that_a_text_states() {
        let money =
            [("$1,200", 1200.0), ("￥２，０００", 2000.0), ("3万5千円", 35e3), ("二千円", 2e3), ("1.5万円", 15e3)];
        for (text, value) in money.into_iter().chain([("Lamp 2, $24.50", 24.5), ("税込 980円", 980.0)]) {
            assert_eq!(amount_within(text).unwrap().0, Amount { value, is_money: true }, "{text}");
        }
        assert_eq!(amount_within("-4.5 kg"), Some((Amount { value: -4.5, is_money: false }, " kg")));
        for text in ["千葉", "一覧", "12:30", "2024-05-01", "Route 66", "$", "万", ""] {
            assert_eq!(amount_within(text), None, "{text}");
        }
    }
}
