//! Heads of base phrases. Japanese dependencies point right and do not cross, so going from right to left, a phrase
//! can depend only on the next phrase, on that one's head, and so on. The network chooses among those.

use super::features::WordKeys;
use super::keys::{Key, key};
use super::network::{EMBEDDING, Network, encode};
use crate::learning::{Graph, Matrix};
use crate::syntax::base_phrases::{is_content, lift_heads};
use crate::syntax::{Relation, Sentence};

/// How many partial trees are kept.
const BEAM: usize = 3;
/// Partial trees whose log-probability is this far below the best one's are dropped.
const BEAM_MARGIN: f32 = 2.5;
/// How many heads are considered besides the last phrase.
const MAX_CANDIDATES: usize = 12;

/// The head and relation of a phrase.
pub type Link = (usize, Relation);

/// What the features need to know about a base phrase.
pub struct PhraseSummary {
    /// The features of the phrase alone.
    pub features: Vec<Key>,
    content: WordKeys,
    /// How it ends: its last particle or conjugated form.
    marker: Key,
    has_comma: bool,
    bunsetsu: usize,
    ends_bunsetsu: bool,
    /// Whether it ends a sentence or the whole of a quotation.
    is_stop: bool,
    /// How many brackets are open at its content word.
    content_depth: i32,
    /// How many are open after its end.
    end_depth: i32,
    /// Commas, topics and predicates up to and including it.
    counts: [usize; 3],
}

/// Sets the heads of a sentence's base phrases and bunsetsu.
pub fn attach(sentence: &mut Sentence, words: &[WordKeys], network: &Network) {
    let phrases = summarise(sentence, words);
    let last = phrases.len() - 1;
    let links = if last == 0 { Vec::new() } else { search(&phrases, network) };
    for (index, phrase) in sentence.phrases.iter_mut().enumerate() {
        (phrase.head, phrase.relation) =
            if index < last { (Some(links[index].0), links[index].1) } else { (None, Relation::D) };
    }
    lift_heads(&sentence.phrases, &mut sentence.bunsetsu);
}

fn search(phrases: &[PhraseSummary], network: &Network) -> Vec<Link> {
    let values = phrases.iter().flat_map(|phrase| network.phrase_features.sum(&phrase.features)).collect();
    let mut graph = Graph::new(&network.layers, None);
    let embeddings = graph.constant(Matrix { columns: EMBEDDING, values });
    let roles = encode(&mut graph, embeddings);
    // Each partial tree, with its log-probability.
    let mut beam = vec![(0.0, vec![(phrases.len(), Relation::D); phrases.len()])];
    let mut choices: Vec<(f32, usize, Link)> = Vec::new();
    for dependent in (0..phrases.len() - 1).rev() {
        choices.clear();
        for (tree, (tree_score, links)) in beam.iter().enumerate() {
            let first = choices.len();
            for (head, features) in candidates(phrases, links, dependent) {
                let scores =
                    network.scores(graph.get(roles), (dependent, head), &features).into_iter().zip(Relation::ALL);
                choices.extend(scores.map(|(score, relation)| (score, tree, (head, relation))));
            }
            let total = log_sum_exp(choices[first..].iter().map(|choice| choice.0));
            for (score, ..) in &mut choices[first..] {
                *score += tree_score - total;
            }
        }
        let best = choices.iter().map(|choice| choice.0).fold(f32::MIN, f32::max);
        choices.retain(|choice| choice.0 >= best - BEAM_MARGIN);
        choices.sort_by(|a, b| b.0.total_cmp(&a.0));
        let extend = |&(score, tree, link): &(f32, usize, Link)| {
            let mut links = beam[tree].1.clone();
            links[dependent] = link;
            (score, links)
        };
        beam = choices.iter().take(BEAM).map(extend).collect();
    }
    beam.swap_remove(0).1
}

pub fn log_sum_exp(scores: impl Iterator<Item = f32> + Clone) -> f32 {
    let best = scores.clone().fold(f32::MIN, f32::max);
    best + scores.filter(|score| score - best > -12.0).map(|score| (score - best).exp()).sum::<f32>().ln()
}

/// The heads that a phrase may take, given the links to its right, each with the features of the pair.
pub fn candidates(
    phrases: &[PhraseSummary],
    links: &[Link],
    dependent: usize,
) -> impl Iterator<Item = (usize, [Key; 16])> {
    let own = &phrases[dependent];
    // The corpora have few quotations of several sentences. Each ends on the next, and nothing else leaves one.
    let is_stop =
        move |head: usize| own.end_depth > 0 && phrases[head].is_stop && phrases[head].content_depth <= own.end_depth;
    let stop = (dependent + 1..phrases.len()).find(|&head| is_stop(head)).filter(|_| own.ends_bunsetsu);
    // Only a phrase that ends its bunsetsu may depend on another bunsetsu.
    let is_in_reach =
        move |head: usize| phrases.get(head).is_some_and(|head| own.ends_bunsetsu || head.bunsetsu == own.bunsetsu);
    let passes_stop = move |sibling: Option<usize>| sibling.zip(stop).is_some_and(|(sibling, stop)| sibling >= stop);
    let must_reach_stop = own.is_stop && own.content_depth == own.end_depth && stop.is_some();
    let is_considered = move |rank: usize, head: usize| {
        let is_furthest = head + 1 == phrases.len() || stop.is_some_and(|stop| head >= stop);
        is_furthest || rank < MAX_CANDIDATES && !must_reach_stop
    };
    // The next phrase, its head, and so on. Each comes with its nearest dependent so far, which is the one before it.
    std::iter::successors(Some((dependent + 1, None)), |&(head, _)| Some((links.get(head)?.0, Some(head))))
        .take_while(move |&(head, sibling)| is_in_reach(head) && !passes_stop(sibling))
        .enumerate()
        .filter(move |&(rank, (head, _))| is_considered(rank, head))
        .map(move |(rank, (head, sibling))| (head, pair_features(phrases, links, (dependent, head), rank, sibling)))
}

fn pair_features(
    phrases: &[PhraseSummary],
    links: &[Link],
    (dependent, head): (usize, usize),
    rank: usize,
    sibling: Option<usize>,
) -> [Key; 16] {
    let (own, other) = (&phrases[dependent], &phrases[head]);
    let (a, b) = (own.content, other.content);
    let distance = match other.bunsetsu - own.bunsetsu {
        near @ 0..=4 => near,
        5..=7 => 5,
        _ => 6,
    };
    let [commas, topics, predicates] = [0, 1, 2].map(|kind| (phrases[head - 1].counts[kind] - own.counts[kind]).min(2));
    let has_same_marker = |&between: &usize| phrases[between].marker == own.marker;
    let head_has_same_marker = (dependent + 1..head).filter(has_same_marker).any(|between| links[between].0 == head);
    let passes_same_marker = (dependent + 1..head).any(|between| has_same_marker(&between));
    let sibling = sibling.map(|sibling| (&phrases[sibling], links[sibling].1 as u8));
    let brackets = |depth: i32| (other.content_depth - depth).clamp(-1, 1);
    let is_last = head + 1 == phrases.len();
    [
        key!(1, distance, own.has_comma, other.ends_bunsetsu),
        key!(2, own.marker, distance.min(3), own.has_comma),
        key!(3, rank.min(5), is_last),
        key!(4, commas, own.has_comma, other.has_comma),
        key!(5, topics, predicates),
        key!(6, head_has_same_marker, passes_same_marker, own.marker == other.marker),
        key!(7, brackets(own.content_depth), brackets(own.end_depth), other.end_depth < other.content_depth),
        key!(8, a.class == b.class, a.category == b.category, a.category == 0, a.script == b.script),
        key!(9, a.lemma == b.lemma, a.last_character == b.last_character, a.length == b.length),
        key!(10, links[head].1 as u8, (links[head].0 - head).min(3)),
        sibling.map_or(key!(11), |(sibling, _)| key!(11, sibling.marker, sibling.has_comma)),
        sibling.map_or(key!(12), |(sibling, relation)| {
            key!(12, relation, sibling.content.class == a.class, sibling.content.category == a.category)
        }),
        key!(13, own.marker, other.marker),
        key!(14, own.marker, b.lemma),
        key!(15, a.category, b.category),
        phrases.get(links[head].0).map_or(key!(16), |next| {
            key!(
                16,
                next.content.class,
                next.content.category == a.category,
                next.content.last_character == a.last_character
            )
        }),
    ]
}

pub fn summarise(sentence: &Sentence, keys: &[WordKeys]) -> Vec<PhraseSummary> {
    let (mut depth, mut counts) = (0, [0; 3]);
    let mut summaries = Vec::with_capacity(sentence.phrases.len());
    for (index, phrase) in sentence.phrases.iter().enumerate() {
        let (words, keys) = (sentence.words_of(phrase), &keys[phrase.words.clone()]);
        let last = words.iter().rposition(|word| word.pos != "特殊").unwrap_or(words.len() - 1);
        // 会社員 and 三人 are of the kind that their suffix says.
        let is_head = |word| is_content(word) || word.subpos.starts_with("名詞性");
        let content = words.iter().rposition(is_head).unwrap_or(last);
        let bunsetsu = sentence.bunsetsu_of(index);
        let span = &sentence.bunsetsu[bunsetsu].words;
        let ends_bunsetsu = span.end == phrase.words.end;
        let has_comma = words[last..].iter().any(|word| word.subpos == "読点");
        let is_lexical = last > content || words[last].pos == "接続詞" || words[last].subpos == "副詞的名詞";
        let marker = key!(
            keys[last].class,
            keys[last].form,
            if is_lexical && words[last].form.is_empty() { keys[last].lemma } else { 0 }
        );

        let head = keys[content];
        let mut features = Vec::with_capacity(12 + keys.len());
        features.extend([
            key!(1, head.lemma),
            key!(2, head.class, head.form),
            key!(3, head.category),
            key!(4, head.last_character, head.class),
            key!(5, head.script, head.length),
            key!(6, marker),
            key!(7, marker, has_comma, head.class),
            key!(8, span.start == phrase.words.start, ends_bunsetsu, has_comma),
            key!(9, marker, head.lemma),
            key!(
                10,
                keys[last].lemma,
                last.checked_sub(1).filter(|&before| before > content).map_or(0, |before| keys[before].lemma)
            ),
        ]);
        let mut content_depth = depth;
        for (position, (word, keys)) in words.iter().zip(keys).enumerate() {
            if position == content {
                content_depth = depth;
            } else {
                features.extend([key!(11, keys.lemma, position < content), key!(12, keys.class, keys.form)]);
            }
            depth += i32::from(word.subpos == "括弧始") - i32::from(word.subpos == "括弧終");
        }
        let has = |marks: &[&str]| words[content..].iter().any(|word| marks.contains(&word.lemma.as_str()));
        let is_stop = ends_bunsetsu
            && (has(&["。", "！", "？"]) && depth == content_depth || has(&["」"]) && depth < content_depth);
        let is_predicate = words.iter().any(|word| !word.form.is_empty());
        for (count, is_met) in counts.iter_mut().zip([has_comma, words[last].lemma == "は", is_predicate]) {
            *count += usize::from(is_met);
        }
        summaries.push(PhraseSummary {
            features,
            content: head,
            marker,
            has_comma,
            bunsetsu,
            ends_bunsetsu,
            is_stop,
            content_depth,
            end_depth: depth,
            counts,
        });
    }
    summaries
}
