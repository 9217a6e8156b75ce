//! Motions in Japanese.

use super::terms::{DOWN, Extent, Mood, RIGHT, Terms, Wording};
use crate::tangram::Motion;

const SIDES: [&str; 8] = ["右", "右下", "下", "左下", "左", "左上", "上", "右上"];

pub fn sentence(motion: &Motion, terms: &Terms, wording: &Wording) -> String {
    let particle = if wording.object.is_empty() { "" } else { "を" };
    let ending = if wording.mood == Mood::Report { "ました" } else { "て" };
    format!("{}{particle}{}{ending}。", wording.object, predicate(motion, terms, &wording.landmark))
}

/// The words after the object, up to where て or ました follows.
fn predicate(motion: &Motion, terms: &Terms, landmark: &str) -> String {
    let side = terms.compass.map_or("", |compass| SIDES[compass]);
    let distance = match terms.extent {
        Extent::Tiny => "ほんの少し".into(),
        Extent::Little => "少し".into(),
        Extent::Usual => String::new(),
        Extent::Lot | Extent::All => "大きく".into(),
        Extent::Pixels(count) => format!("{count}ピクセル"),
    };
    match motion {
        Motion::Turn { turns } => format!("{}に{}度回し", if *turns < 0 { "左" } else { "右" }, 45 * (turns % 8).abs()),
        Motion::Flip { vertical: true } => "上下に裏返し".into(),
        Motion::Flip { .. } => "裏返し".into(),
        Motion::Face { .. } => format!("{side}に向け"),
        Motion::Lay { .. } => match terms.compass.map(|compass| compass % 4) {
            Some(RIGHT) => "横向きにし".into(),
            Some(DOWN) => "縦向きにし".into(),
            _ => "斜めにし".into(),
        },
        Motion::Slide { .. } if terms.extent == Extent::All => format!("{side}の端まで動かし"),
        Motion::Slide { .. } => format!("{distance}{side}に動かし"),
        Motion::Push { .. } => format!("ぶつかるまで{side}に動かし"),
        Motion::To { .. } if terms.is_to_middle => "真ん中に動かし".into(),
        Motion::To { .. } => "そこに動かし".into(),
        Motion::Amid { landmark: ids } if ids.len() > 1 => format!("{landmark}の間に動かし"),
        Motion::Amid { .. } => format!("{landmark}に重ね"),
        Motion::Approach { distance: ..0.0, .. } => format!("{landmark}から{distance}離し"),
        Motion::Approach { .. } => format!("{landmark}に{distance}近づけ"),
        Motion::Beside { gap: 0.0, side: None, .. } => format!("{landmark}にくっつけ"),
        Motion::Beside { gap: 0.0, .. } => format!("{landmark}の{side}にくっつけ"),
        Motion::Beside { side: None, .. } => format!("{landmark}の近くに動かし"),
        Motion::Beside { .. } => format!("{landmark}の少し{side}に動かし"),
        Motion::Align { .. } => format!("{landmark}とそろえ"),
        Motion::Swap { .. } => format!("{landmark}と入れ替え"),
        Motion::Fit { side: None } => "お題の中に動かし".into(),
        Motion::Fit { .. } => format!("お題の{side}に動かし"),
        Motion::Fill { side: None, .. } => format!("{landmark}の隣の隙間に入れ"),
        Motion::Fill { .. } => format!("{landmark}の{side}の隙間に入れ"),
    }
}
