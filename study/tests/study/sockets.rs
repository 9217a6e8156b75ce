//! The real server, on loopback.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use kosoado_study::people::{invite_annotator, revoke_annotator, withdraw};
use kosoado_study::protocol::{Message, Refusal, View};
use kosoado_study::server::{Server, secret};
use kosoado_study::settings::Settings;
use kosoado_study::sound::SoundFrame;
use kosoado_study::store::{self, Workers};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::oneshot;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, WebSocket};

use crate::settings::prolific;
use crate::voice::{VOICE, speech};

struct Running {
    folder: TempDir,
    address: SocketAddr,
    serving: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Running {
    fn new(toml: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let server = bind(&folder, toml).unwrap();
        let (address, (stop, stopped)) = (server.address().unwrap(), oneshot::channel());
        let thread = std::thread::spawn(|| server.run(async { _ = stopped.await }).unwrap());
        Self { folder, address, serving: Some((stop, thread)) }
    }

    fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// `None` if the server does not take the connection.
    fn socket(&self, forwarded_for: Option<&str>) -> Option<Client> {
        let mut request = format!("ws://{}/socket", self.address).into_client_request().unwrap();
        request.headers_mut().extend(forwarded_for.map(|address| {
            ("x-forwarded-for".parse::<tungstenite::http::HeaderName>().unwrap(), address.parse().unwrap())
        }));
        tungstenite::client(request, self.stream()).ok().map(|(socket, _)| Client(socket))
    }

    fn connect(&self, hello: Value) -> Client {
        let mut client = self.socket(None).unwrap();
        client.send(&hello.to_string());
        client
    }

    fn refusal(&self, hello: Value) -> Option<Refusal> {
        self.connect(hello).view().err().map(Option::unwrap)
    }

    /// The status, and the whole reply.
    fn http(&self, request: &str, secret: &str) -> (u16, String) {
        let mut stream = self.stream();
        write!(stream, "{request} HTTP/1.0\r\nAuthorization: Bearer {secret}\r\n\r\n").unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let (stop, thread) = self.serving.take().unwrap();
        stop.send(()).unwrap();
        thread.join().unwrap();
    }
}

fn bind(folder: &TempDir, toml: &str) -> anyhow::Result<Server> {
    Server::bind(folder.path(), Settings::load(folder.path(), toml)?, ([127, 0, 0, 1], 0).into())
}

struct Client(WebSocket<TcpStream>);

impl Client {
    fn send(&mut self, text: &str) {
        // The server may have hung up already, which the next read shows.
        _ = self.0.send(text.into());
    }

    fn act(&mut self, seq: u32, act: Value) {
        self.send(&json!({ "now": 0, "entries": [{ "seq": seq, "t": 0, "act": act }] }).to_string());
    }

    /// Sends at once as many empty frames as the server takes in that many seconds.
    fn flood(&mut self, seconds: usize) {
        for _ in 0..128 * seconds {
            self.send("{\"now\":0,\"entries\":[]}");
        }
    }

    /// `None` once the connection has ended. Pings are answered on the way, as a browser does.
    fn next(&mut self) -> Option<Message> {
        loop {
            if let tungstenite::Message::Text(text) = self.0.read().ok()? {
                return Some(serde_json::from_str(&text).unwrap());
            }
        }
    }

    /// Passes the forms of a spoken study that has no quiz. They are acts 1 to 3.
    fn qualify(&mut self) {
        self.act(1, json!({ "type": "consent", "given": true }));
        self.act(2, json!({ "type": "device", "width": 1280, "height": 800, "capable": true, "voice": true }));
        self.act(3, json!({ "type": "quiz", "answers": [] }));
    }

    fn wait_for<T>(&mut self, pick: impl Fn(View) -> Option<T>) -> T {
        std::iter::repeat_with(|| self.view().unwrap()).find_map(pick).unwrap()
    }

    /// The clock leaps an hour for each frame, so the server takes the sound to begin as it arrives.
    fn speak(&mut self, seq: u32, dialogue: i64, packets: &[u8]) {
        let now = 3_600_000.0 * f64::from(seq);
        let frame = SoundFrame { now, t: now, seq, dialogue: dialogue as u32, is_speaking: true, packets };
        self.0.send(frame.encode().into()).unwrap();
    }

    /// The dialogue and the packets of the next sound frame.
    fn listen(&mut self) -> (i64, Vec<u8>) {
        let binary = std::iter::repeat_with(|| self.0.read().unwrap()).find(|packet| packet.is_binary());
        let bytes = binary.unwrap().into_data();
        let frame = SoundFrame::decode(&bytes).unwrap();
        (frame.dialogue.into(), frame.packets.to_vec())
    }

    fn view(&mut self) -> Result<View, Option<Refusal>> {
        loop {
            match self.next().ok_or(None)? {
                Message::View { view, .. } => return Ok(view),
                Message::Refused { reason, .. } => return Err(Some(reason)),
                _ => {}
            }
        }
    }
}

#[test]
fn prolific_links_must_be_whole_and_a_known_id_needs_its_session() {
    let server = Running::new(&format!("prolific_study_id = 'st'\n{}", prolific()));
    let refusal =
        |worker, session, study| server.refusal(json!({ "worker": worker, "session": session, "study": study }));
    assert_eq!(refusal("5f1a", "s1", "st"), None);
    assert_eq!(refusal("5f1a", "s1", "st"), None);
    for (worker, session, study) in [
        ("{{%PROLIFIC_PID%}}", "s", "st"),
        ("5f1b", "{{%SESSION_ID%}}", "st"),
        ("5f1b", "", "st"),
        ("5f1b", "s", "other"),
        ("=1+1", "s", "st"),
        ("", "s", "st"),
    ] {
        assert_eq!(refusal(worker, session, study), Some(Refusal::BadLink), "{worker} {session} {study}");
    }
    assert_eq!(refusal("5f1a", "s2", "st"), Some(Refusal::Repeated));
}

#[test]
fn a_worker_who_is_invited_to_a_second_batch_starts_afresh_and_keeps_the_first_code() {
    let server = Running::new(&prolific());
    let [first, second] = ["1", "2"].map(|batch| json!({ "worker": "5f1a", "session": batch, "study": batch }));
    let mut client = server.connect(first.clone());
    client.view().unwrap();
    client.act(1, json!({ "type": "consent", "given": false }));
    client.view().unwrap();
    assert!(matches!(server.connect(second).view(), Ok(View::Consent { .. })));
    assert!(matches!(server.connect(first).view(), Ok(View::Done { .. })));
}

#[test]
fn the_page_of_someone_who_has_withdrawn_cannot_come_back() {
    for platform in ["", "platform = 'links'", &prolific()] {
        let server = Running::new(platform);
        let mut workers = Workers::open(server.folder.path()).unwrap();
        let id = workers.issue_links(1).unwrap().remove(0);
        let hello = json!({ "worker": id, "session": "s", "study": "st" });
        let mut client = server.connect(hello.clone());
        client.view().unwrap();
        withdraw(server.folder.path(), &id).unwrap();
        assert_eq!(client.view(), Err(None));
        assert_eq!(server.refusal(hello), Some(Refusal::Withdrawn));
        assert_eq!(workers.all().unwrap(), []);
    }
}

#[test]
fn an_old_tab_that_regains_the_network_leaves_the_newer_one_alone() {
    let server = Running::new("");
    let hello = |page| json!({ "worker": "a", "page": page });
    assert_eq!(server.refusal(hello("old")), None);
    let mut newer = server.connect(hello("new"));
    newer.view().unwrap();
    assert_eq!(server.refusal(hello("old")), Some(Refusal::Replaced));
    newer.act(1, json!({ "type": "consent", "given": true }));
    assert!(matches!(newer.view(), Ok(View::Device { .. })));
}

#[test]
fn only_issued_links_get_in_even_if_issued_while_serving() {
    let server = Running::new("platform = 'links'");
    let issued = Workers::open(server.folder.path()).unwrap().issue_links(1).unwrap();
    assert_eq!(server.refusal(json!({ "worker": issued[0] })), None);
    assert_eq!(server.refusal(json!({ "worker": "guessed", "secret": "" })), Some(Refusal::BadLink));
}

#[test]
fn the_researchers_routes_need_the_secret_and_stop_intake() {
    let server = Running::new("");
    let secret = secret(server.folder.path()).unwrap();
    let requests =
        ["GET /api/researcher/overview", "POST /api/researcher/stop?pair=1", "POST /api/researcher/intake?open=false"];
    for wrong in ["", &secret[1..], "x"] {
        assert_eq!(requests.map(|request| server.http(request, wrong).0), [401; 3]);
    }
    assert_eq!(server.refusal(json!({ "worker": "early" })), None);
    assert_eq!(requests.map(|request| server.http(request, &secret).0), [200, 404, 200]);
    assert_eq!(server.refusal(json!({ "worker": "late" })), Some(Refusal::Closed));
    assert_eq!(server.refusal(json!({ "worker": "early" })), None);
}

#[test]
fn an_annotators_link_opens_their_own_labels_and_none_of_the_researchers_controls() {
    let server = Running::new("");
    let data = server.folder.path();
    let link = invite_annotator(data, "Ａki").unwrap();
    assert_eq!(link, invite_annotator(data, "aki").unwrap());
    let own = link.strip_prefix("/www/annotate/#annotator=aki&secret=").unwrap();
    let requests = [
        "GET /api/corpus",
        "GET /api/corpus/1/sheets/aki",
        "GET /api/corpus/1/sheets/ben",
        "GET /api/researcher/overview",
        "POST /api/researcher/intake?open=false",
        "POST /api/researcher/stop?pair=1",
    ];
    let statuses = |secret: &str| requests.map(|request| server.http(request, secret).0);
    assert_eq!(statuses(own), [200, 200, 400, 401, 401, 401]);
    let mut stream = server.stream();
    let body = r#"{"revision":0,"utterances":0,"labels":[]}"#;
    let head =
        format!("Authorization: Bearer {own}\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
    write!(stream, "PUT /api/corpus/1/sheets/ben HTTP/1.0\r\n{head}\r\n\r\n{body}").unwrap();
    assert!(std::io::read_to_string(stream).unwrap().contains("labels of aki only"));

    revoke_annotator(data, "aki").unwrap();
    assert_eq!(statuses(own), [401; 6]);
    assert_eq!(statuses(&secret(data).unwrap()), [200, 200, 200, 200, 200, 404]);
}

#[cfg(unix)]
#[test]
fn only_their_owner_can_read_the_secret_and_the_databases() {
    use std::os::unix::fs::MetadataExt;
    let server = Running::new("");
    for name in ["secret", "study.sqlite", "study.sqlite-wal", "workers.sqlite"] {
        assert_eq!(server.folder.path().join(name).metadata().unwrap().mode() & 0o077, 0, "{name}");
    }
}

#[test]
fn only_the_pages_are_served() {
    let server = Running::new("");
    let (status, page) = server.http("GET /?id=a", "");
    assert!(status == 200 && page.contains("participant.js") && page.contains("default-src 'self'"));
    for path in [
        "/study/goals/fox.goal.json",
        "/www/../study/goals/fox.goal.json",
        "/www/%2e%2e/Cargo.toml",
        "/secret",
        "/study.sqlite",
    ] {
        assert_eq!(server.http(&format!("GET {path}"), "").0, 404, "{path}");
    }
}

#[test]
fn a_page_that_is_pushed_out_by_its_own_late_attempt_is_not_told_to_stop() {
    let server = Running::new("");
    let mut clients = ["one", "one", "two"].map(|page| {
        let mut client = server.connect(json!({ "worker": "a", "page": page }));
        client.view().unwrap();
        client
    });
    assert_eq!([clients[0].view(), clients[1].view()], [Err(None), Err(Some(Refusal::Replaced))]);
}

#[test]
fn a_second_server_cannot_use_the_folder() {
    let server = Running::new("");
    assert!(bind(&server.folder, "").err().unwrap().to_string().contains("another server"));
}

#[test]
fn connections_are_limited_by_address_and_in_all() {
    let server = Running::new("entry = { connections_per_address = 2, max_connections = 5 }");
    // Documentation addresses, in a header as a proxy would write it. Only its last entry counts.
    let mut open = Vec::new();
    for (forwarded, is_taken) in [
        ("192.0.2.1", true),
        ("192.0.2.1", true),
        ("192.0.2.9, 192.0.2.1", false),
        ("2001:db8::1", true),
        ("2001:db8::2", true),
        ("2001:db8::3", false),
        ("192.0.2.2", true),
        ("192.0.2.3", false),
    ] {
        open.push(server.socket(Some(forwarded)));
        assert_eq!(open.last().unwrap().is_some(), is_taken, "{forwarded}");
    }
}

#[test]
fn a_bad_frame_ends_only_its_own_connection() {
    let server = Running::new("");
    let mut good = server.connect(json!({ "worker": "good" }));
    good.view().unwrap();
    let oversized = format!("{{\"now\":0,\"entries\":[]}}{}", " ".repeat(300_000));
    for frame in ["not json", "{}", &"[".repeat(100_000), &oversized] {
        let mut bad = server.connect(json!({ "worker": "bad" }));
        bad.view().unwrap();
        bad.send(frame);
        bad.act(1, json!({ "type": "consent", "given": true }));
        assert_eq!(bad.view(), Err(None));
    }
    good.act(1, json!({ "type": "nonsense" }));
    good.act(2, json!({ "type": "consent", "given": true }));
    assert!(matches!(good.view(), Ok(View::Device { .. })));
}

#[test]
fn sound_reaches_the_partner_and_a_frame_without_a_header_ends_only_its_own_connection() {
    let server = Running::new(&format!("{VOICE}\nentry.practice = false\ntexts.ja.pair.quiz = []"));
    let mut clients = ["a", "b"].map(|worker| server.connect(json!({ "worker": worker })));
    clients.iter_mut().for_each(Client::qualify);
    for client in &mut clients {
        client.wait_for(|view| matches!(view, View::Ready { .. }).then_some(()));
        client.act(4, json!({ "type": "ready" }));
    }
    for client in &mut clients {
        client.wait_for(|view| matches!(view, View::Puzzle(_)).then_some(()));
    }
    let [a, b] = &mut clients;
    a.speak(1, 1, b"not Opus");
    a.speak(2, 1, speech(0, 2).as_bytes());
    assert_eq!(b.listen(), (1, speech(0, 2).as_bytes().to_vec()));
    let mut replies = std::iter::from_fn(|| a.next());
    assert!(replies.any(|message| matches!(message, Message::SoundRejected { seq: 1, .. })));
    assert!(replies.any(|message| matches!(message, Message::Ack { sound: 2, .. })));
    assert!(store::has_sound(&store::open(server.folder.path()).unwrap(), 1).unwrap());

    a.0.send(vec![0; 24].into()).unwrap();
    assert_eq!(a.view(), Err(None));
    let is_left_alone = |message| matches!(message, Message::Status { status } if status.partner_away_ms.is_some());
    assert!(std::iter::from_fn(|| b.next()).any(is_left_alone));
}

#[test]
fn a_spoken_description_is_sent_whole_to_whoever_picks_from_it() {
    let server = Running::new(&format!("{VOICE}\ntask = 'solo'\ntexts.ja.solo.voice.quiz = []"));
    let [_, mut picker] = [("a", 0), ("b", 50)].map(|(worker, from)| {
        let mut client = server.connect(json!({ "worker": worker }));
        client.qualify();
        let dialogue =
            client.wait_for(|view| if let View::Speak { dialogue, .. } = view { Some(dialogue) } else { None });
        client.speak(1, dialogue, speech(from, 20).as_bytes());
        client.speak(2, dialogue, speech(from + 20, 20).as_bytes());
        client.act(4, json!({ "type": "spoken", "round": 1 }));
        client.view().unwrap();
        client
    });
    assert_eq!(picker.listen(), (1, speech(0, 40).as_bytes().to_vec()));
}

#[test]
fn a_flood_is_slowed_to_the_limit_and_loses_nothing() {
    let server = Running::new("");
    let mut flooding = server.connect(json!({ "worker": "flooding" }));
    flooding.view().unwrap();
    let began = Instant::now();
    // Two seconds' worth of frames pass at once.
    flooding.flood(4);
    flooding.act(1, json!({ "type": "consent", "given": true }));
    assert!(flooding.view().is_ok());
    assert!(began.elapsed() > Duration::from_millis(1900));
}

#[test]
fn someone_who_acts_after_a_flood_is_answered_before_its_sender() {
    let server = Running::new("");
    let [mut flooding, mut other] = ["flooding", "other"].map(|worker| server.connect(json!({ "worker": worker })));
    flooding.view().unwrap();
    other.view().unwrap();
    flooding.flood(40);
    flooding.act(1, json!({ "type": "consent", "given": false }));
    // Two round trips, so that the second begins when the server is surely holding the flood back.
    other.act(1, json!({ "type": "consent", "given": true }));
    assert!(matches!(other.view(), Ok(View::Device { .. })));
    other.act(2, json!({ "type": "device", "width": 0, "height": 0, "capable": false }));
    assert!(matches!(other.view(), Ok(View::Done { .. })));
    let (_, overview) = server.http("GET /api/researcher/overview", &secret(server.folder.path()).unwrap());
    assert!(overview.contains("\"outcomes\":{\"wrong_device\":1}"), "the flood's own act still waits: {overview}");
}

/// socketio/socket.io#4040: staying connected needs no timer in the page.
#[test]
fn a_client_that_only_answers_pings_stays_connected_and_a_dead_one_does_not() {
    let server = Running::new("");
    let [mut quiet, _dead] = ["quiet", "dead"].map(|worker| server.connect(json!({ "worker": worker })));
    quiet.view().unwrap();
    // The limit of silence is three beats.
    assert_eq!(std::iter::from_fn(|| quiet.next()).filter(|message| *message == Message::Beat).take(5).count(), 5);
    let (_, overview) = server.http("GET /api/researcher/overview", &secret(server.folder.path()).unwrap());
    assert!(overview.contains("\"stages\":{\"consent\":1}"), "{overview}");
}

#[test]
fn a_disk_that_takes_nothing_stops_play_until_it_does() {
    let server = Running::new("");
    let hello = json!({ "worker": "a" });
    let mut client = server.connect(hello.clone());
    client.view().unwrap();
    let disk = store::open(server.folder.path()).unwrap();
    for table in ["participants", "settings"] {
        let refuse = "BEGIN SELECT RAISE(ABORT, 'database or disk is full'); END";
        disk.execute_batch(&format!("CREATE TRIGGER full_{table} BEFORE INSERT ON {table} {refuse}")).unwrap();
    }
    client.act(1, json!({ "type": "consent", "given": false }));
    let rest: Vec<_> = std::iter::from_fn(|| client.next()).filter(|message| *message != Message::Beat).collect();
    assert!(matches!(rest[..], [Message::Refused { reason: Refusal::Halted, .. }]), "no ack and no code: {rest:?}");
    assert_eq!(server.refusal(hello.clone()), Some(Refusal::Halted));
    let (status, page) = server.http("GET /api/researcher/overview", &secret(server.folder.path()).unwrap());
    assert!(status == 503 && page.contains("full"));

    disk.execute_batch("DROP TRIGGER full_participants; DROP TRIGGER full_settings").unwrap();
    let is_back = |_| {
        std::thread::sleep(Duration::from_millis(200));
        server.refusal(hello.clone()).is_none()
    };
    assert!((0..300).any(is_back));
    let mut client = server.connect(hello);
    assert!(matches!(client.view(), Ok(View::Consent { .. })));
    client.act(1, json!({ "type": "consent", "given": false }));
    assert!(matches!(client.view(), Ok(View::Done { .. })));
}
