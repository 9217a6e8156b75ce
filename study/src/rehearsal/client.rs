//! A bot's connection. Like `www/study/connection.js`, it keeps each act and sound frame until it is acknowledged.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use futures_util::{SinkExt, StreamExt};
use serde_json::value::{RawValue, to_raw_value};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use super::Company;
use super::audit::{Log, fingerprint};
use super::voice::{Said, Voice};
use crate::protocol::{Act, Entry, Frame, Hello, Message};
use crate::record::Role;
use crate::sound::SoundFrame;

const ACTS_A_FRAME: usize = 200;
const PATIENCE: Duration = Duration::from_secs(15);

pub(super) struct Client {
    pub company: Arc<Company>,
    pub log: Log,
    /// The puzzle on screen.
    pub seat: Option<(i64, Role)>,
    pub voice: Voice,
    socket: Option<WebSocketStream<MaybeTlsStream<TcpStream>>>,
    outbox: VecDeque<Kept>,
    /// The last act sent on this socket. `None` until the server has welcomed it.
    sent: Option<u32>,
}

struct Kept {
    seq: u32,
    t: f64,
    dialogue: Option<i64>,
    act: Box<RawValue>,
}

impl Client {
    pub fn new(company: Arc<Company>, worker: String) -> Self {
        let log = Log { worker, ..Log::default() };
        Self { company, log, seat: None, voice: Voice::default(), socket: None, outbox: VecDeque::new(), sent: None }
    }

    pub fn clock(&self, moment: Instant) -> f64 {
        (moment - self.company.began).as_millis() as f64
    }

    pub fn is_connected(&self) -> bool {
        self.socket.is_some()
    }

    pub fn has_unacknowledged(&self) -> bool {
        !self.outbox.is_empty() || !self.voice.outbox.is_empty()
    }

    pub fn last_seq(&self) -> u32 {
        self.log.acts.len() as u32
    }

    /// Queues an act that happened at `moment`.
    pub fn act(&mut self, moment: Instant, act: &Act) {
        let recorded = self.seat.zip(fingerprint(act));
        let dialogue = recorded.map(|((dialogue, _), _)| dialogue);
        self.log.acts.push(recorded.map(|((dialogue, _), print)| (dialogue, print)));
        let seq = self.last_seq();
        // An act that waits for a reconnection measures the outage, not the relay.
        if let Some(((dialogue, role), _)) = recorded.filter(|_| self.sent.is_some()) {
            self.company.meter.counts().events.underway(dialogue, role).push_back((seq, moment));
        }
        let act = to_raw_value(act).expect("an act is JSON");
        self.outbox.push_back(Kept { seq, t: self.clock(moment), dialogue, act });
    }

    /// Queues every sound frame that is complete by `now`.
    pub fn speak(&mut self, now: Instant) {
        while let Some(((dialogue, role), began)) = self.seat.zip(self.voice.take_due(now)) {
            let said = Said { seq: self.log.sound.len() as u32 + 1, dialogue, role, t: self.clock(began) };
            self.log.sound.push(said);
            self.voice.outbox.push_back(said);
            let mut counts = self.company.meter.counts();
            counts.sound_frames += 1;
            if self.sent.is_some() {
                counts.sound.underway(dialogue, role).push_back((said.seq, began));
            }
        }
    }

    pub async fn connect(&mut self) -> Result<()> {
        let config = WebSocketConfig::default().read_buffer_size(2048);
        let (mut socket, _) =
            timeout(PATIENCE, connect_async_with_config(&self.company.url, Some(config), true)).await??;
        let (worker, secret) = (self.log.worker.clone(), Some(self.company.secret.clone()));
        let hello = Hello { worker, secret, now: self.clock(Instant::now()), ..Hello::default() };
        socket.send(serde_json::to_string(&hello)?.into()).await?;
        self.socket = Some(socket);
        Ok(())
    }

    /// Drops the socket without a word, as a failing network does.
    pub fn hang_up(&mut self) {
        (self.socket, self.sent, self.voice.sent) = (None, None, None);
        if let Some((dialogue, role)) = self.seat {
            let mut counts = self.company.meter.counts();
            counts.events.underway(dialogue, role).clear();
            counts.sound.underway(dialogue, role).clear();
        }
    }

    pub async fn flush(&mut self) -> Result<()> {
        while let Some(sent) = self.sent.filter(|sent| *sent < self.last_seq()) {
            let first = self.outbox.partition_point(|kept| kept.seq <= sent);
            let unsent = self.outbox.range(first..).take(ACTS_A_FRAME);
            let entries: Vec<_> = unsent
                .map(|kept| Entry { seq: kept.seq, t: kept.t, dialogue: kept.dialogue, act: &kept.act })
                .collect();
            self.sent = Some(entries.last().map_or(self.last_seq(), |entry| entry.seq));
            let frame = serde_json::to_string(&Frame { now: self.clock(Instant::now()), entries })?;
            timeout(PATIENCE, self.socket.as_mut().context("not connected")?.feed(frame.into())).await??;
        }
        while let Some(said) = self.voice.take_unsent() {
            let frame = said.encode(self.clock(Instant::now()));
            timeout(PATIENCE, self.socket.as_mut().context("not connected")?.feed(frame.into())).await??;
        }
        if let Some(socket) = &mut self.socket {
            timeout(PATIENCE, socket.flush()).await??;
        }
        Ok(())
    }

    /// The next message. Without a connection it waits for ever. Safe to cancel.
    pub async fn receive(&mut self) -> Result<Message> {
        let Some(socket) = &mut self.socket else { return std::future::pending().await };
        let message = loop {
            let packet = socket.next().await.context("closed")??;
            if packet.is_text() {
                break serde_json::from_str(packet.to_text()?)?;
            }
            if let Some((_, role)) = self.seat.filter(|_| packet.is_binary()) {
                let SoundFrame { seq, dialogue, .. } = SoundFrame::decode(&packet.into_data())?;
                self.company.meter.counts().sound.relayed(dialogue.into(), role.other(), seq, seq);
            }
        };
        match message {
            Message::Welcome { seen, seen_sound, .. } => (self.sent, self.voice.sent) = (Some(seen), Some(seen_sound)),
            Message::Ack { seq, sound } => {
                self.log.acknowledged = self.log.acknowledged.max(seq);
                self.outbox.drain(..self.outbox.partition_point(|kept| kept.seq <= seq));
                self.log.sound_acknowledged = self.log.sound_acknowledged.max(sound);
                self.voice.outbox.retain(|said| said.seq > sound);
            }
            Message::Relay { from, through, .. } => {
                if let Some((dialogue, role)) = self.seat {
                    self.company.meter.counts().events.relayed(dialogue, role.other(), from, through);
                }
            }
            _ => {}
        }
        Ok(message)
    }
}
