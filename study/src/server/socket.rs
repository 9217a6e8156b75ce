//! One participant's WebSocket.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::extract::ws::{Message as Packet, WebSocket, WebSocketUpgrade};
use axum::extract::{ConnectInfo, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::mpsc::Receiver;
use tokio::time::{interval, timeout};

use super::allowance::Allowance;
use super::{Shared, admission, gate};
use crate::protocol::{Frame, Hello, Message};
use crate::record::{Pseudonym, Role};
use crate::session::{Line, Outgoing};
use crate::sound::{Packets, SoundFrame};
use crate::store;

const LARGEST_FRAME: usize = 256 * 1024;
/// Messages that are ready together leave in one write, up to this many.
const MOST_A_WRITE: usize = 8;
const BEAT: Duration = Duration::from_secs(5);
/// Browsers answer pings even in a background tab, so this much silence is a lost connection.
const SILENCE: Duration = Duration::from_secs(15);

static SERIALS: AtomicU64 = AtomicU64::new(0);

pub(super) async fn upgrade(
    State(shared): State<Arc<Shared>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    let Some(pass) = shared.gate.pass(shared.clock.now(), gate::client_address(peer.ip(), &headers)) else {
        return (StatusCode::TOO_MANY_REQUESTS, "too many connections").into_response();
    };
    // The default read buffer of 128 KB would be most of the server's memory.
    let request = request.read_buffer_size(2048).max_message_size(LARGEST_FRAME).max_frame_size(LARGEST_FRAME);
    request.on_upgrade(async move |socket| {
        // However it ends, the client's part is to connect again.
        drop(attend(shared, socket).await);
        drop(pass);
    })
}

async fn attend(shared: Arc<Shared>, mut socket: WebSocket) -> Result<()> {
    let first = timeout(SILENCE, socket.recv()).await?.context("closed")??;
    let hello: Hello = serde_json::from_str(first.to_text()?)?;
    let serial = SERIALS.fetch_add(1, Relaxed);
    let (line, outgoing) = Line::new(serial, shared.clock.now(), &hello);
    let admitting = shared.clone();
    let connected = tokio::task::spawn_blocking(move || admission::admit(&admitting, &hello, line)).await?;
    let id = match connected {
        Ok(id) => id,
        Err(reason) => {
            let refusal = serde_json::to_string(&Message::Refused { reason, language: shared.settings.language })?;
            socket.send(refusal.into()).await?;
            return Ok(timeout(SILENCE, socket.close()).await??);
        }
    };
    let (sink, stream) = socket.split();
    let ended = tokio::select! {
        ended = listen(&shared, id, serial, stream) => ended,
        ended = speak(&shared, sink, outgoing) => ended,
    };
    shared.with_study(|study, now| study.disconnect(now, id, serial));
    ended
}

async fn listen(shared: &Shared, id: Pseudonym, serial: u64, mut stream: SplitStream<WebSocket>) -> Result<()> {
    let (mut acts, mut sound) = (Allowance::for_acts(), Allowance::for_sound());
    while let Some(packet) = timeout(SILENCE, stream.next()).await? {
        match packet? {
            Packet::Text(text) => {
                let frame: Frame = serde_json::from_str(&text)?;
                shared.with_study(|study, now| study.receive(now, id, serial, &frame));
                acts.spend(text.len()).await;
            }
            Packet::Binary(bytes) => {
                let frame = SoundFrame::decode(&bytes)?;
                shared.with_study(|study, now| study.hear(now, id, serial, &frame));
                sound.spend(bytes.len()).await;
            }
            other => acts.spend(other.into_data().len()).await,
        }
    }
    Ok(())
}

async fn speak(
    shared: &Shared,
    mut sink: SplitSink<WebSocket, Packet>,
    mut outgoing: Receiver<Outgoing>,
) -> Result<()> {
    let beat = serde_json::to_string(&Message::Beat)?;
    let mut beats = interval(BEAT);
    let mut ready = Vec::new();
    loop {
        tokio::select! {
            count = outgoing.recv_many(&mut ready, MOST_A_WRITE) => if count == 0 {
                return Ok(timeout(SILENCE, sink.close()).await??);
            },
            _ = beats.tick() => {
                timeout(SILENCE, sink.feed(Packet::Ping(Default::default()))).await??;
                ready.push(Outgoing::Text(beat.clone()));
            }
        }
        for next in ready.drain(..) {
            timeout(SILENCE, sink.feed(packet_of(shared, next).await?)).await??;
        }
        timeout(SILENCE, sink.flush()).await??;
    }
}

async fn packet_of(shared: &Shared, outgoing: Outgoing) -> Result<Packet> {
    Ok(match outgoing {
        Outgoing::Text(text) => text.into(),
        Outgoing::Sound(frame) => frame.into(),
        Outgoing::Description(dialogue) => {
            let data = shared.data.clone();
            tokio::task::spawn_blocking(move || description_frame(&data, dialogue)).await??.into()
        }
    })
}

/// A spoken description of the solo task, as one sound frame. Blocks on the disk.
fn description_frame(data: &Path, dialogue: i64) -> Result<Vec<u8>> {
    let mut whole = Packets::default();
    store::for_each_stretch(&store::open(data)?, dialogue, Role::Solver, |stretch| {
        whole.append(&stretch.packets);
        Ok(())
    })?;
    let (dialogue, packets) = (dialogue.try_into()?, whole.as_bytes());
    Ok(SoundFrame { now: 0.0, t: 0.0, seq: 0, dialogue, is_speaking: true, packets }.encode())
}
