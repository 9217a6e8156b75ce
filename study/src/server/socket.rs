//! One participant's WebSocket.

use std::net::SocketAddr;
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
use tokio::time::{Instant, interval, sleep_until, timeout};

use super::{Shared, admission, gate};
use crate::protocol::{Frame, Hello, Message};
use crate::record::Pseudonym;
use crate::session::Line;

const LARGEST_FRAME: usize = 256 * 1024;
/// A drag at 65 samples a second takes about a third of this. A faster client is made to wait, and loses nothing.
const BYTES_A_SECOND: f64 = 64.0 * 1024.0;
/// Each frame counts as at least this, which allows 128 frames a second.
const LEAST_COST: usize = 512;
/// How far ahead of that rate a client may be.
const BURST: Duration = Duration::from_secs(2);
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
        ended = speak(sink, outgoing) => ended,
    };
    shared.with_study(|study, now| study.disconnect(now, id, serial));
    ended
}

async fn listen(shared: &Shared, id: Pseudonym, serial: u64, mut stream: SplitStream<WebSocket>) -> Result<()> {
    // The time by which the client's traffic so far is paid for.
    let mut paid = Instant::now();
    while let Some(packet) = timeout(SILENCE, stream.next()).await? {
        let length = match packet? {
            Packet::Text(text) => {
                let frame: Frame = serde_json::from_str(&text)?;
                shared.with_study(|study, now| study.receive(now, id, serial, &frame));
                text.len()
            }
            other => other.into_data().len(),
        };
        let now = Instant::now();
        paid = paid.max(now) + Duration::from_secs_f64(length.max(LEAST_COST) as f64 / BYTES_A_SECOND);
        if paid > now + BURST {
            sleep_until(paid - BURST).await;
        }
    }
    Ok(())
}

async fn speak(mut sink: SplitSink<WebSocket, Packet>, mut outgoing: Receiver<String>) -> Result<()> {
    let beat = serde_json::to_string(&Message::Beat)?;
    let mut beats = interval(BEAT);
    loop {
        let packets = tokio::select! {
            text = outgoing.recv() => match text {
                Some(text) => [Some(text.into()), None],
                None => return Ok(timeout(SILENCE, sink.close()).await??),
            },
            _ = beats.tick() => [Some(Packet::Ping(Default::default())), Some(beat.as_str().into())],
        };
        for packet in packets.into_iter().flatten() {
            timeout(SILENCE, sink.send(packet)).await??;
        }
    }
}
