//! Works out the traits of each phrase of a document.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::modality;
use super::style::{self, Style};
use super::symbols::{Symbol, Symbols};
use super::traits::{Trait, Traits};
use super::word_table::{Entry, WordTable};
use crate::anaphora::document::Document;
use crate::anaphora::phrase::{BasePhrase, RECEIVING};
use crate::syntax::Relation;

/// A word that was last used more phrases ago than this counts as new.
const MEMORY: usize = 200;

/// A document with the traits of its phrases.
pub struct Described<'a> {
    pub document: &'a Document<'a>,
    pub symbols: Symbols,
    pub traits: Vec<Traits>,
    /// For each phrase, the word table's entries for its content word and its head word.
    pub entries: Vec<[Entry<'a>; 2]>,
    /// For each phrase, the latest earlier one with its lemma.
    pub earlier_uses: Vec<Option<usize>>,
    pub styles: Vec<Style>,
    /// The nouns with は, in order.
    pub topics: Vec<usize>,
    /// Made when coreference first asks.
    names: Vec<OnceLock<Box<str>>>,
}

impl<'a> Described<'a> {
    pub fn new(document: &'a Document<'a>, word_table: &'a WordTable, symbols: Symbols) -> Self {
        let look_up = |phrase: &BasePhrase| {
            let stem = word_table.look_up(&phrase.stem().lemma);
            let is_one_word = std::ptr::eq(phrase.stem(), phrase.head_word());
            [stem, if is_one_word { stem } else { word_table.look_up(&phrase.head_word().lemma) }]
        };
        let entries: Vec<_> = document.phrases.iter().map(look_up).collect();
        let traits = document.phrases.iter().zip(&entries).map(|(phrase, &entries)| own(phrase, entries, &symbols));
        let (traits, styles) = (traits.collect(), style::of_sentences(document));
        let topics = (0..document.phrases.len()).filter(|&index| document.phrases[index].is_topic()).collect();
        let count = document.phrases.len();
        let (earlier_uses, names) = (Vec::with_capacity(count), vec![OnceLock::new(); count]);
        let mut described = Self { document, symbols, traits, entries, earlier_uses, styles, topics, names };
        for index in 0..document.phrases.len() {
            described.add_dependents(index);
        }
        for index in 0..document.phrases.len() {
            described.add_head(index);
        }
        described.add_discourse();
        described.add_modality();
        described
    }

    /// The compound that the phrase ends.
    pub fn name(&self, index: usize) -> &str {
        self.names[index].get_or_init(|| self.document.name(index).into())
    }

    /// Whether the phrase may have arguments: it heads a clause, or its noun names an event.
    pub fn is_predicate(&self, index: usize) -> bool {
        let stem = self.document.phrases[index].stem();
        let names_event = || match stem.subpos.as_str() {
            "" => self.entries[index][0].has_tag("サ変名詞"),
            subpos => subpos == "サ変名詞",
        };
        // お世話になる is a verb with a noun, but the なる of お帰りになる has no subject of its own.
        let follows_verb = |before: usize| {
            self.document.is_honorific_verb(before) && self.document.phrases[before].stem().subpos != "サ変名詞"
        };
        let is_auxiliary = stem.lemma == "なる" && index.checked_sub(1).is_some_and(follows_verb);
        self.document.is_verbal(index) && !is_auxiliary || names_event()
    }

    fn add_dependents(&mut self, index: usize) {
        let (phrases, children) = (&self.document.phrases, self.document.children(index));
        let with = |particle: &str| children.iter().rev().find(|&&child| phrases[child].particle == particle);
        let particles = ["は", "も", "が", "を", "に", "と", "で", "から", "の"];
        self.traits[index][Trait::Frame] = self.symbols.words(particles.into_iter().filter(|&p| with(p).is_some()));
        if let Some(&object) = ["を", "が", "に"].into_iter().find_map(with) {
            self.traits[index][Trait::Object] = self.traits[object][Trait::Lemma];
        }
    }

    fn add_head(&mut self, index: usize) {
        let (document, symbols) = (self.document, &self.symbols);
        let phrase = &document.phrases[index];
        let is_part =
            |at: &usize| !document.phrases[*at].ends_bunsetsu || document.phrases[*at].relation != Relation::D;
        let whole = std::iter::once(index).chain(document.ancestors(index)).find(|at| !is_part(at)).unwrap_or(index);
        self.traits[index][Trait::Marker] = self.traits[whole][Trait::Juncture];
        let Some(head) = phrase.head else {
            self.traits[index][Trait::Role] = symbols.word("root");
            return;
        };
        let (governor, head_traits) = (&document.phrases[head], self.traits[head]);
        let traits = &mut self.traits[index];
        traits[Trait::Role] = symbols.words([
            if phrase.ends_bunsetsu { "" } else { "inside" },
            ["on", "coordinated with", "apposed to", "on"][phrase.relation as usize],
            if governor.head.is_none() { "main" } else { "" },
            if governor.is_noun() { "noun" } else { "" },
            if governor.inflects { "predicate" } else { "" },
        ]);
        traits[Trait::HeadLemma] = head_traits[Trait::Lemma];
        traits[Trait::HeadJuncture] = head_traits[Trait::Juncture];
        traits[Trait::HeadFrame] = head_traits[Trait::Frame];
    }

    fn add_discourse(&mut self) {
        let (document, symbols) = (self.document, &self.symbols);
        let mut uses: FxHashMap<Symbol, (usize, bool)> = FxHashMap::default();
        let mut topic = None;
        let mut previous_ending = Symbol::EMPTY;
        for (number, sentence) in document.sentences.iter().enumerate() {
            let style = self.styles[number];
            let main_ending = self.traits[sentence.end - 1][Trait::Ending];
            let register = symbols.words(style::register_around(&self.styles, number));
            let turn = symbols.word(style::turn(document, number));
            let order = if style.is_aside { "aside" } else { ["first", "second", "later"][style.order.min(2)] };
            for index in sentence.clone() {
                let phrase = &document.phrases[index];
                let lemma = self.traits[index][Trait::Lemma];
                let earlier = uses.get(&lemma).copied().filter(|&(at, _)| index - at <= MEMORY);
                let was_topic = earlier.is_some_and(|(_, was_topic)| was_topic);
                uses.insert(lemma, (index, was_topic || phrase.is_topic()));
                self.earlier_uses.push(earlier.map(|(at, _)| at));
                let topic_trait = topic.map_or(Symbol::EMPTY, |topic: usize| {
                    let place = symbols.word(if topic < sentence.start { "earlier" } else { "here" });
                    symbols.join(place, self.traits[topic][Trait::Category])
                });
                let opens = document.phrases[sentence.start..index].iter().all(|before| !before.ends_bunsetsu);
                let traits = &mut self.traits[index];
                traits[Trait::MainEnding] = main_ending;
                traits[Trait::PreviousEnding] = previous_ending;
                traits[Trait::Topic] = topic_trait;
                traits[Trait::Place] = symbols.words([order, if opens { "opening" } else { "" }]);
                traits[Trait::Mentions] = symbols.word(match earlier {
                    None => "new",
                    Some((_, false)) => "repeated",
                    Some((_, true)) => "former topic",
                });
                traits[Trait::Style] = register;
                traits[Trait::Turn] = turn;
                if phrase.is_topic() {
                    topic = Some(index);
                }
            }
            if !style.is_aside {
                previous_ending = main_ending;
            }
        }
    }

    fn add_modality(&mut self) {
        let document = self.document;
        let mut previous_mood = Symbol::EMPTY;
        for (number, sentence) in document.sentences.iter().enumerate() {
            let narration = self.symbols.words(style::narration_around(&self.styles, number));
            let is_reply = number > 0 && !document.has_same_voice(sentence.start - 1, sentence.start);
            let after = self.symbols.join(previous_mood, self.symbols.word(if is_reply { "by another" } else { "" }));
            // From the end, so that each utterance's last phrase is described before its other clauses.
            for index in sentence.clone().rev().filter(|&index| document.is_verbal(index)) {
                self.add_clause(index);
                (self.traits[index][Trait::Narration], self.traits[index][Trait::PreviousMood]) = (narration, after);
            }
            previous_mood = self.traits[sentence.end - 1][Trait::Mood];
        }
    }

    fn add_clause(&mut self, index: usize) {
        let (document, symbols) = (self.document, &self.symbols);
        let phrase = &document.phrases[index];
        let end = modality::utterance_end(document, index);
        let mut traits = self.traits[index];
        traits[Trait::Attitude] =
            symbols.words(modality::attitudes(phrase, phrase.head.map(|head| &document.phrases[head])));
        if end == index {
            let closing = modality::closing(document, index);
            let last = |count: usize| &closing[closing.char_indices().nth_back(count - 1).map_or(0, |(at, _)| at)..];
            traits[Trait::Mood] = symbols.words(modality::mood(phrase, &closing));
            (traits[Trait::Closing], traits[Trait::LongClosing]) = (symbols.word(last(2)), symbols.word(last(4)));
        } else {
            for name in [Trait::Mood, Trait::Closing, Trait::LongClosing] {
                traits[name] = self.traits[end][name];
            }
            traits[Trait::MainAttitude] = self.traits[end][Trait::Attitude];
        }
        let place = match phrase.head {
            None => "end",
            Some(_) if end == index => "inner end",
            Some(head) if document.phrases[head].is_noun() && !document.phrases[head].inflects => "under a noun",
            Some(head) if head == end => "under the end",
            Some(_) => "deeper",
        };
        let asks = document.children(index).iter().any(|&child| modality::is_question_word(&document.phrases[child]));
        traits[Trait::Embedding] = symbols.words([place, if asks { "question word" } else { "" }]);
        let later = document.phrases[index + 1..document.sentences[phrase.sentence].end].iter();
        let following = phrase.tail().iter().chain(later.flat_map(|phrase| phrase.words));
        let sequel = |count: usize| {
            let words = following.clone().filter(|word| word.pos != "特殊").take(count).map(|word| word.text.as_str());
            symbols.words(std::iter::once(phrase.head_word().form.as_str()).chain(words))
        };
        (traits[Trait::Sequel], traits[Trait::LongSequel]) = (sequel(2), sequel(4));
        self.traits[index] = traits;
    }
}

/// The traits that the phrase's own words decide.
fn own(phrase: &BasePhrase, [stem_entry, head_entry]: [Entry; 2], symbols: &Symbols) -> Traits {
    let (stem, head_word) = (phrase.stem(), phrase.head_word());
    let mut traits = Traits::default();
    let is_number = head_word.subpos == "数詞";
    traits[Trait::Lemma] = symbols.word(if is_number { "数詞" } else { &head_word.lemma });
    if !std::ptr::eq(stem, head_word) {
        traits[Trait::Stem] = symbols.word(if stem.subpos == "数詞" { "数詞" } else { &stem.lemma });
    }
    let last_character = head_word.lemma.char_indices().next_back().map_or(0, |(at, _)| at);
    traits[Trait::LastCharacter] = symbols.word(&head_word.lemma[last_character..]);
    traits[Trait::PartOfSpeech] = symbols.words([stem.pos.as_str(), &stem.subpos]);
    let entry = if head_entry.categories().next().is_some() { head_entry } else { stem_entry };
    let is_name = matches!(stem.subpos.as_str(), "人名" | "地名" | "組織名");
    traits[Trait::Category] =
        if is_name { symbols.word(&stem.subpos) } else { symbols.words(entry.categories().take(2)) };
    traits[Trait::Grammar] = symbols.words(head_entry.grammar());
    if let Some((cluster, family)) = entry.clusters {
        traits[Trait::Cluster] = symbols.number(cluster.into());
        traits[Trait::Family] = symbols.number(family.into());
    }
    traits[Trait::Prefix] = symbols.words(phrase.prefixes().map(|word| word.lemma.as_str()));
    let lemmas = || phrase.function_words().map(|word| word.lemma.as_str());
    traits[Trait::Ending] = symbols.words(lemmas().chain([phrase.form()]));
    let particles = phrase.function_words().rev().take_while(|word| word.pos == "助詞").count().min(2);
    let form = if particles == 0 || phrase.form().contains('テ') { phrase.form() } else { "" };
    let closing = lemmas().skip(lemmas().count() - particles);
    let bare = if particles == 0 && form.is_empty() { stem.pos.as_str() } else { "" };
    traits[Trait::Juncture] = symbols.words([bare, form].into_iter().chain(closing));
    // People often leave out the full stop after a verb, and that must change nothing.
    let is_mark = |lemma: &&str| !(phrase.inflects && matches!(*lemma, "。" | "．"));
    let marks = phrase.words.iter().filter(|word| word.pos == "特殊").map(|word| word.lemma.as_str());
    traits[Trait::Punctuation] = symbols.words(marks.filter(is_mark));
    let copula = phrase.tail().first().filter(|word| word.pos == "判定詞").map(|_| "copula");
    let light_verb = phrase.tail().first().filter(|word| word.pos == "動詞").map(|_| "verb");
    traits[Trait::Voice] = symbols.words(copula.or(light_verb).into_iter().chain(lemmas().filter_map(voice)));
    let quotation = if phrase.quotation.is_some() { "inside" } else { "" };
    traits[Trait::Quotation] = symbols.word(quotation);
    traits
}

/// What an auxiliary does to its predicate's cases.
fn voice(lemma: &str) -> Option<&'static str> {
    Some(match lemma {
        "れる" | "られる" => "passive",
        "せる" | "させる" | "す" | "さす" => "causative",
        "できる" | "出来る" | "得る" | "える" | "うる" => "potential",
        _ if RECEIVING.contains(&lemma) => "receiving",
        "くれる" | "くださる" | "下さる" | "ちょうだい" | "なさる" => "being given",
        "あげる" | "いたす" | "致す" | "おる" | "まいる" | "参る" => "offering",
        "たい" | "ほしい" | "欲しい" => "wishing",
        "やすい" | "にくい" | "づらい" | "がたい" => "ease",
        "ある" => "resulting",
        "なる" => "becoming",
        _ => return None,
    })
}
