//! The people who took part, and which of them a row of a result file is about.
//!
//! Each platform has its own columns, and researchers name some of them. So no column is relied on:
//! a row is whatever codes and worker ids its cells hold.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use csv::StringRecord;
use unicode_normalization::UnicodeNormalization;

use crate::record::Outcome;
use crate::settings::{Platform, Settings};
use crate::store::{self, CODE_LENGTH, LINK_LENGTH, Profile, Worker, Workers};

/// The length of Prolific's ids for participants, studies and submissions, in hexadecimal digits.
const PROLIFIC_ID_LENGTH: usize = 24;

/// A worker, with what the recordings say of them.
pub(super) struct Person {
    pub worker: Worker,
    pub profile: Profile,
}

/// Every person, bots aside.
pub(super) struct Roster<'a> {
    pub people: Vec<Person>,
    settings: &'a Settings,
    workers: Workers,
    /// Indices into `people`. On Prolific, an id has one for each batch.
    by_id: HashMap<String, Vec<usize>>,
    by_code: HashMap<String, usize>,
}

/// What a row shows.
#[derive(Default)]
pub(super) struct Evidence<'a> {
    /// Empty if the row has no id and no personal code of this study.
    pub worker: String,
    /// `None` too if the row names a link or a submission that nobody opened.
    pub person: Option<&'a Person>,
    /// The person was found by their id, and not merely by their code.
    pub is_named: bool,
    pub has_code: bool,
    pub has_own_code: bool,
    pub has_withdrawn: bool,
}

impl Evidence<'_> {
    /// How well the row shows that it is the person's. A code can be passed on, so the id counts for more.
    pub fn strength(&self) -> u8 {
        2 * u8::from(self.is_named) + u8::from(self.has_own_code)
    }
}

impl<'a> Roster<'a> {
    pub fn open(data: &Path, settings: &'a Settings) -> Result<Self> {
        let store = store::open(data)?;
        settings.check_unchanged(&store)?;
        let profiles = store::profiles(&store)?.into_iter().filter(|profile| !profile.synthetic);
        let mut profiles: HashMap<_, _> = profiles.map(|profile| (profile.id, profile)).collect();
        let workers = Workers::open(data)?;
        let (mut people, mut by_id, mut by_code) = (Vec::new(), HashMap::<_, Vec<_>>::new(), HashMap::new());
        for worker in workers.all()? {
            let Some(profile) = profiles.remove(&worker.participant) else { continue };
            by_id.entry(plain(&worker.id)).or_default().push(people.len());
            by_code.insert(worker.code.clone(), people.len());
            people.push(Person { worker, profile });
        }
        Ok(Self { people, settings, workers, by_id, by_code })
    }

    pub fn read_row(&self, row: &StringRecord) -> Result<Evidence<'_>> {
        let ids: Vec<_> = row.iter().filter_map(id_in).collect();
        let cells: Vec<_> = row.iter().map(plain).collect();
        if self.settings.platform == Platform::Prolific {
            Ok(self.read_submission(&ids, &cells))
        } else {
            self.read_task(&ids, &cells)
        }
    }

    /// A row of a platform where each person has a code of their own.
    fn read_task(&self, ids: &[String], cells: &[String]) -> Result<Evidence<'_>> {
        // People paste the words around a code along with it.
        let parts = cells.iter().flat_map(|cell| (CODE_LENGTH..=cell.len()).map(|end| &cell[end - CODE_LENGTH..end]));
        let owners: Vec<usize> = parts.filter_map(|part| self.by_code.get(part).copied()).collect();
        let has_code = !owners.is_empty();
        for id in ids.iter().filter(|id| id.len() == LINK_LENGTH && !self.by_id.contains_key(*id)) {
            let has_withdrawn = self.workers.has_withdrawn(id)?;
            if has_withdrawn || self.workers.has_link(id)? {
                return Ok(Evidence { worker: id.clone(), has_code, has_withdrawn, ..Evidence::default() });
            }
        }
        let named = ids.iter().find_map(|id| self.by_id.get(id)?.first());
        let Some(index) = named.or(owners.first()) else { return Ok(Evidence::default()) };
        Ok(Evidence {
            worker: self.people[*index].worker.id.clone(),
            person: Some(&self.people[*index]),
            is_named: named.is_some(),
            has_code,
            has_own_code: owners.contains(index),
            has_withdrawn: false,
        })
    }

    /// A row of Prolific's export, where a code stands for an outcome, and the submission's id is the `SESSION_ID`.
    fn read_submission(&self, ids: &[String], cells: &[String]) -> Evidence<'_> {
        let has_code_of = |outcome: Outcome| {
            let code = plain(self.settings.pay.code(outcome));
            cells.iter().any(|cell| cell.contains(&code))
        };
        let has_code = Outcome::ALL.into_iter().any(has_code_of);
        let Some(indices) = ids.iter().find_map(|id| self.by_id.get(id)) else {
            return Evidence { has_code, ..Evidence::default() };
        };
        let batches: Vec<_> = indices.iter().map(|&index| &self.people[index]).collect();
        let has_own_code = |person: &Person| person.profile.outcome.is_some_and(has_code_of);
        let is_own = |id: &String| {
            batches.iter().any(|Person { worker, .. }| [&worker.id, &worker.study].iter().any(|own| plain(own) == *id))
        };
        let names_a_submission = ids.iter().any(|id| is_prolific_id(id) && !is_own(id));
        let mut person = batches.iter().find(|person| ids.contains(&plain(&person.worker.session)));
        if person.is_none() && !names_a_submission {
            person = batches.iter().find(|person| has_own_code(person)).or(batches.last());
        }
        Evidence {
            worker: batches[0].worker.id.clone(),
            person: person.copied(),
            is_named: true,
            has_code,
            has_own_code: person.is_some_and(|person| has_own_code(person)),
            has_withdrawn: false,
        }
    }
}

/// What could be an id in the cell. A personal link stands in its task's row as a whole address.
fn id_in(cell: &str) -> Option<String> {
    let id = match cell.rsplit_once("id=") {
        Some((_, rest)) => plain(rest.split(['&', '#', ' ', '"', '<']).next()?),
        None => plain(cell),
    };
    // A short number could be any cell's.
    (id.len() > 5 || !id.chars().all(|letter| letter.is_ascii_digit())).then_some(id)
}

fn is_prolific_id(id: &str) -> bool {
    id.len() == PROLIFIC_ID_LENGTH && id.chars().all(|letter| letter.is_ascii_hexdigit())
}

/// Letters and digits only, half-width and in capitals.
pub(super) fn plain(text: &str) -> String {
    text.nfkc().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_uppercase()).collect()
}
