//! A dress rehearsal: bots play the real protocol against a real server process, and what the
//! server acknowledged is then compared with what it stored.

mod audit;
mod bot;
mod client;
mod meter;
mod operator;
mod process;
mod solver;
mod sound_audit;
mod talk;
mod voice;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use kosoado::scene::Point;
use kosoado::understand::Actions;

use self::audit::Audit;
use self::meter::Meter;
use self::process::ServerProcess;
use crate::goal::Goal;
use crate::settings::{Channel, Settings};
use crate::store;

/// Over the folder's own settings. Bots need no rest and no public address, and the solo task has nothing live.
const OVERRIDES: &str = "task = \"pair\"\npublic_url = \"\"\npuzzles.break_seconds = 0";

/// What to rehearse.
pub struct Plan {
    /// The `kosoado` program, to run as the server.
    pub program: PathBuf,
    /// How many pairs play at once.
    pub pairs: usize,
    /// The bots pace themselves to take about this long. They leave after twice as long and half a minute.
    pub duration: Duration,
    /// How often the server is killed and started again.
    pub kills: u32,
    /// Makes the study a spoken one, whatever its settings say.
    pub voice: bool,
}

/// What the bots share.
struct Company {
    settings: Settings,
    /// Of the settings' goals.
    outlines: Vec<Vec<Vec<Point>>>,
    /// What operators are told to do.
    actions: Actions,
    url: String,
    secret: String,
    /// Sets this rehearsal's worker ids apart from an earlier one's.
    name: String,
    began: Instant,
    duration: Duration,
    meter: Meter,
}

/// The result, which prints as one line.
pub struct Report {
    pairs: usize,
    /// Bots that never reached a completion code, or not the one for finishing.
    unfinished: usize,
    kills: u32,
    channel: Channel,
    audit: Audit,
    figures: meter::Figures,
    server_megabytes: Option<u64>,
}

impl Report {
    /// Whether every act and every sound frame was acknowledged and stored exactly once.
    pub fn is_intact(&self) -> bool {
        self.audit.events.is_intact() && (self.channel == Channel::Chat || self.audit.sound.is_intact())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pairs, unfinished, kills, channel, audit, figures, server_megabytes } = self;
        let Audit { events, sound, solved, dialogues, most_at_once } = audit;
        let meter::Figures { samples_a_second, drops, understood, event_delays_ms, sound_delays_ms, heard } = figures;
        let relay = |[p50, p99]: &[usize; 2]| format!("relay p50 {p50} ms, p99 {p99} ms");
        write!(
            formatter,
            "{pairs} pairs ({most_at_once} at once, {samples_a_second:.0} cursor samples/s), {drops} drops, {kills} kills: "
        )?;
        write!(formatter, "{} events acknowledged, {events}; {}; ", events.acknowledged, relay(event_delays_ms))?;
        if *channel == Channel::Voice {
            write!(formatter, "{} sound frames acknowledged, {sound}; ", sound.acknowledged)?;
            write!(formatter, "sound {}, {:.1}% heard live; ", relay(sound_delays_ms), heard * 100.0)?;
        }
        let memory = server_megabytes.map_or("unknown".into(), |megabytes| format!("{megabytes} MB"));
        write!(
            formatter,
            "server memory {memory}; \
             {solved} of {dialogues} puzzles solved, {:.0}% of descriptions understood, {unfinished} bots unfinished",
            understood * 100.0
        )
    }
}

/// Rehearses in `data`, with its settings. Refuses a folder that people have taken part in.
///
/// # Errors
/// For such a folder, for invalid settings, or if the server cannot be started or its database read.
pub fn rehearse(data: &Path, plan: &Plan) -> Result<Report> {
    let overrides = if plan.voice { format!("{OVERRIDES}\nchannel = \"voice\"") } else { OVERRIDES.into() };
    let settings = Settings::load(data, &overrides)?;
    let has_people = store::profiles(&store::create(data)?)?.iter().any(|profile| !profile.synthetic);
    ensure!(!has_people, "people have taken part in {}: rehearse in a folder of its own", data.display());
    let most = settings.entry.max_connections;
    ensure!(2 * plan.pairs <= most, "{} pairs are more than entry.max_connections, {most}, allows", plan.pairs);
    rlimit::increase_nofile_limit(u64::MAX)?;

    let mut server = ServerProcess::start(&plan.program, data, &overrides)?;
    let actions = Actions::from_lexicon(talk::LEXICON)?;
    let (began, epoch) = (Instant::now(), crate::server::unix_ms());
    let company = Arc::new(Company {
        outlines: settings.goals.iter().map(Goal::outline).collect(),
        actions,
        settings,
        url: format!("ws://{}/socket", server.address()),
        secret: crate::server::secret(data)?,
        name: crate::random::letters(6)?,
        began,
        duration: plan.duration,
        meter: Meter::default(),
    });
    let is_over = AtomicBool::new(false);
    let (logs, kills) = std::thread::scope(|scope| {
        let killer = scope.spawn(|| kill_at_random(&mut server, plan, &is_over));
        let logs = play(&company, 2 * plan.pairs);
        is_over.store(true, Relaxed);
        killer.thread().unpark();
        anyhow::Ok((logs?, killer.join().expect("the killer does not panic")?))
    })?;
    // Killed rather than asked to stop, so that the audit sees only what was really on disk.
    let server_megabytes = server.finish();
    Ok(Report {
        pairs: plan.pairs,
        unfinished: logs.iter().filter(|log| !log.finished).count(),
        kills,
        channel: company.settings.channel,
        audit: audit::audit(data, &logs, epoch)?,
        figures: company.meter.figures(),
        server_megabytes,
    })
}

fn play(company: &Arc<Company>, bots: usize) -> Result<Vec<audit::Log>> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let playing: Vec<_> = (0..bots).map(|number| tokio::spawn(bot::play(company.clone(), number, bots))).collect();
        let mut logs = Vec::new();
        for bot in playing {
            logs.push(bot.await??);
        }
        Ok(logs)
    })
}

/// One kill in each equal part of the rehearsal, at a random moment of it. Returns how many came before the end.
fn kill_at_random(server: &mut ServerProcess, plan: &Plan, is_over: &AtomicBool) -> Result<u32> {
    let began = Instant::now();
    for kill in 0..plan.kills {
        let part = f64::from(kill) + f64::from(getrandom::u32()?) / f64::from(u32::MAX);
        let moment = plan.duration.mul_f64(part / f64::from(plan.kills));
        std::thread::park_timeout(moment.saturating_sub(began.elapsed()));
        if is_over.load(Relaxed) {
            return Ok(kill);
        }
        server.kill_and_restart()?;
    }
    Ok(plan.kills)
}
