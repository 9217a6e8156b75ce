//! The shipped meanings: what fits, what must not, and in which order.

use std::sync::LazyLock;

use kosoado::reference::Meanings;

static FILE: &[u8] = include_bytes!("../../models/meanings.bin");
static MEANINGS: LazyLock<Meanings> = LazyLock::new(|| Meanings::from_bytes(FILE).unwrap());

/// Pairs such as `word > label`, with commas between them.
fn assert_fits(pairs: &str, is_expected: fn(f64) -> bool) {
    for (word, label) in pairs.split(',').map(|pair| pair.trim().split_once(" > ").unwrap()) {
        let fit = MEANINGS.word_fit(word, label);
        assert!(is_expected(fit), "{word} > {label}: {fit}");
    }
}

#[test]
fn the_file_is_at_most_six_megabytes() {
    assert!(FILE.len() <= 6_000_000);
}

#[test]
fn synonyms_translations_and_readings_fit() {
    let pairs = "スマホ > cellular_telephone, 保存 > Save, しゃしん > 写真, 写真 > しゃしん, log in > Sign in, car > automobile,
        自動車 > 車, bicycle > 自転車, じてんしゃ > bicycle, 炊飯器 > rice cooker, 豆腐 > bean_curd, キー > key, key > キー,
        テープ > tape_(sticky_cloth_or_paper), March > 3月, ｽﾏﾎ > ＰＨＯＮＥ, Kato > 加藤";
    assert_fits(pairs, |fit| fit > 0.85);
}

#[test]
fn inflections_fit() {
    let pairs = "apples > りんご, batteries > 電池, mice > mouse, deleting > Remove, 消して > Delete, お皿 > plate";
    assert_fits(pairs, |fit| fit > 0.65);
    assert_fits("news > new, glasses > cup", |fit| fit == 0.0);
}

#[test]
fn kinds_icons_and_heads_fit_less_than_synonyms() {
    let pairs =
        "かばん > backpack, 机 > coffee_table, fruit > apple, 野菜 > broccoli, 楽器 > piano, sofa > two-seat couch,
        歯車 > Settings, gear > Settings, trash > Delete, three dots > More options, 虫眼鏡 > Search products,
        save > 名前を付けて保存, remove > Delete photo, add > Add to cart, cart > カートに入れる, 売上 > Revenue 2024";
    assert_fits(pairs, |fit| (0.6..1.0).contains(&fit));
}

#[test]
fn opposites_and_siblings_do_not_fit() {
    let pairs = "import > export, open > close, spoon > fork, Kato > Mori, log in > Sign out, upload > download,
        next > previous, 開く > 閉じる, 保存 > 削除, りんご > banana, 犬 > cat, undo > redo, show > hide, buy > sell,
        zoom in > zoom out, 1月 > 11月, 貸す > 借りる, mug > glass, trash > cross, もと > book,
        元に戻す > 開く, 投稿 > 椅子";
    assert_fits(pairs, |fit| fit == 0.0);
}

#[test]
fn the_closer_label_fits_better() {
    for (word, closer, further) in [
        ("保存", "Save", "Save draft"),
        ("保存", "Save draft", "Don't save"),
        ("コーヒー", "iced coffee", "coffee table"),
        ("back", "left arrow", "right arrow"),
        ("缶", "can", "trash can"),
        ("food", "food", "toast (food)"),
        ("mug", "マグカップ", "cup"),
        ("オレンジ", "fresh orange", "orange bottle"),
    ] {
        assert!(MEANINGS.word_fit(word, closer) > MEANINGS.word_fit(word, further), "{word}: {closer}, {further}");
    }
    assert!(MEANINGS.word_fit("furniture", "sofa") > MEANINGS.word_fit("sofa", "furniture"));
}

#[test]
fn any_text_is_a_word_or_a_label() {
    let long = "設定 (sofa ".repeat(5_000);
    let odd = ["", " ", "(", "()", "お", "ー", "s", "\n", "\0", "😀", "e\u{301}", "qzxv", &long];
    for word in odd {
        for label in odd {
            assert!((0.0..=1.0).contains(&MEANINGS.word_fit(word, label)));
        }
    }
    assert_eq!(MEANINGS.word_fit("qzxv", "qzxv"), 0.0);
}
