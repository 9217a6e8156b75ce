//! Codes, bonuses and withdrawal.

use std::path::Path;

use kosoado_study::people::{Advice, Payees, Verdict, check_results, withdraw, write_bonus_file};
use kosoado_study::protocol::{Act, View};
use kosoado_study::record::Outcome;
use kosoado_study::store::{self, Outdated, Workers};

use crate::lab::*;
use crate::settings::prolific;

fn verdicts(lab: &Lab, text: &str) -> Vec<(usize, Verdict, String)> {
    let rows = check_results(lab.folder.path(), &lab.settings, text).unwrap();
    rows.into_iter().map(|row| (row.row, row.verdict, row.worker)).collect()
}

fn advice(lab: &Lab, text: &str) -> Vec<(Verdict, Option<Advice>)> {
    let rows = check_results(lab.folder.path(), &lab.settings, text).unwrap();
    rows.into_iter().map(|row| (row.verdict, row.advice)).collect()
}

/// How many bonuses the file holds, their sum, and how many are still owed.
fn bonuses(lab: &Lab, payees: Payees, out: &Path) -> Result<(usize, i64, usize), String> {
    let written = write_bonus_file(lab.folder.path(), &lab.settings, payees, out).map_err(|error| error.to_string());
    written.map(|(written, still_owed)| (written.count, written.sum.0, still_owed.count))
}

/// Someone who has left, and their code.
fn leaver(lab: &mut Lab, id: &str) -> String {
    let tab = lab.open(id);
    lab.act(tab, Act::Consent { given: false });
    let View::Done { code, .. } = lab.view(tab) else { panic!() };
    code
}

#[test]
fn a_code_is_recognised_however_it_was_typed_and_saved() {
    let mut lab = Lab::new("");
    let code = leaver(&mut lab, "ann");
    let wide: String = code.chars().map(|letter| char::from_u32(letter as u32 + 0xfee0).unwrap()).collect();
    let spaced = format!(" {}\u{3000}{} ", &code[..4], &code[4..]);
    for typed in [code.clone(), code.to_lowercase(), wide, spaced, format!("\"完了コード：{code}\nです\"")] {
        for (separator, newline) in [(",", "\n"), ("\t", "\r\n"), (";", "\r\n"), (",", "\r")] {
            let text =
                format!("設問ID{separator}回答{newline}{newline}{separator}{newline}17{separator}{typed}{newline}");
            assert_eq!(
                verdicts(&lab, &text),
                [(1, Verdict::Unknown, "".into()), (4, Verdict::Ok, "ann".into())],
                "{text}"
            );
        }
    }
}

#[test]
fn a_stray_quotation_mark_hides_nobodys_row() {
    let mut lab = Lab::new("");
    let [ann, bob] = ["ann", "bob"].map(|id| leaver(&mut lab, id));
    for last in ["", "a \"good\" task"] {
        let text = format!("code\tremark\n{ann}\t\"fun\n{bob}\t{last}\n");
        let error = check_results(lab.folder.path(), &lab.settings, &text).unwrap_err();
        assert!(error.to_string().starts_with("row 2: a cell opens with a quotation mark"), "{error}");
    }
}

#[test]
fn shared_borrowed_and_invented_codes_are_told_apart() {
    let mut lab = Lab::new("");
    let [ann, bob, _] = ["ann", "bob", "cat"].map(|id| leaver(&mut lab, id));
    lab.open("dan");
    let link = "https://example.org/?id=";
    let text = format!(
        "{link}ann,{ann}\n{link}cat,{ann}\nx,{ann}\ny,{bob}\nz,{bob}\n{link}cat,AAAAAAAA\n{link}dan,\nw,AAAAAAAA"
    );
    use Verdict::*;
    let found: Vec<_> = verdicts(&lab, &text).into_iter().map(|(_, verdict, _)| verdict).collect();
    assert_eq!(found, [Ok, WrongCode, Shared, Shared, Shared, NoCode, Unfinished, Unknown]);
}

#[test]
fn on_prolific_a_code_counts_only_with_its_outcome() {
    let mut lab = Lab::new(&prolific());
    assert_eq!([leaver(&mut lab, "5f1a"), leaver(&mut lab, "5f1b")], ["NOCONSENT"; 2]);
    let View::Done { url, .. } = lab.view(0) else { panic!() };
    assert_eq!(url.unwrap(), "https://app.prolific.com/submissions/complete?cc=NOCONSENT");
    let found =
        verdicts(&lab, "s1,5f1a,AWAITING REVIEW,NOCONSENT\ns2,5f1b,AWAITING REVIEW,FINISHED\ns3,5f1c,x,FINISHED");
    assert_eq!(
        found.into_iter().map(|(_, verdict, _)| verdict).collect::<Vec<_>>(),
        [Verdict::Ok, Verdict::WrongCode, Verdict::Unknown]
    );
}

#[test]
fn a_bonus_is_in_exactly_one_file() {
    let mut lab = Lab::new(&prolific());
    let data = lab.folder.path().to_owned();
    let [first, second] = ["first.csv", "second.csv"].map(|name| data.join(name));
    leaver(&mut lab, "ann");
    lab.open("unfinished");
    assert_eq!(bonuses(&lab, Payees::All, &first).unwrap(), (1, 35, 0));
    assert_eq!(bonuses(&lab, Payees::All, &second).unwrap(), (0, 0, 0));
    leaver(&mut lab, "bob");
    assert!(bonuses(&lab, Payees::All, &first).is_err(), "the first file may be unpaid");
    bonuses(&lab, Payees::All, &second).unwrap();
    assert_eq!([first, second].map(|file| std::fs::read_to_string(file).unwrap()), ["ann,0.35\n", "bob,0.35\n"]);
}

#[test]
fn an_unopened_link_earns_nothing_with_a_code_from_another_batch() {
    let mut lab = Lab::new("platform = 'links'\npuzzles.per_pair = 1");
    let links = Workers::open(lab.folder.path()).unwrap().issue_links(3).unwrap();
    let (a, b) = lab.pair(&links[0], &links[1]);
    lab.finish(a, b);
    let code = lab.tabs[0].worker.code.clone();
    let row = |link: &str| format!("https://example.org/?id={link}&from=list,{code}");
    assert_eq!(advice(&lab, &row(&links[0])), [(Verdict::Ok, Some(Advice::Approve))]);
    for text in [row(&links[2]), format!("{},{code}", links[2].to_lowercase())] {
        assert_eq!(advice(&lab, &text), [(Verdict::WrongCode, Some(Advice::NoReward))]);
        assert_eq!(verdicts(&lab, &text)[0].2, links[2]);
    }
    assert_eq!(advice(&lab, &row(&links[1])), [(Verdict::WrongCode, Some(Advice::Approve))], "they did finish");
    withdraw(lab.folder.path(), &links[1]).unwrap();
    assert_eq!(advice(&lab, &row(&links[1])), [(Verdict::WrongCode, Some(Advice::Review))]);
}

#[test]
fn with_links_the_bonus_file_has_the_platforms_ids() {
    let mut lab = Lab::new("platform = 'links'\nwaiting.longest_seconds = 1");
    let links = Workers::open(lab.folder.path()).unwrap().issue_links(3).unwrap();
    let codes: Vec<_> = (links.iter())
        .map(|link| {
            let tab = lab.join(link);
            lab.pass(1);
            lab.tabs[tab].worker.code.clone()
        })
        .collect();
    let out = lab.folder.path().join("bonus.csv");
    assert!(bonuses(&lab, Payees::All, &out).unwrap_err().contains("--results"));

    // The second worker has borrowed the first one's code, and the third code is in two rows.
    let text = &format!(
        "結果一覧\r\nURL,ワーカー ID,回答\r\n/?id={0},\"山田, 花子\",{1}\r\n,w2,{1}\r\n,w3,{2}\r\n,w4,{2}\r\n",
        links[0], codes[0], codes[2]
    );
    let error = bonuses(&lab, Payees::InResults { text, id_column: "worker" }, &out).unwrap_err();
    assert!(error.contains("ワーカー ID"), "{error}");
    assert_eq!(bonuses(&lab, Payees::InResults { text, id_column: "ワーカーｉｄ" }, &out), Ok((1, 30_000, 2)));
    assert_eq!(std::fs::read_to_string(&out).unwrap(), "\"山田, 花子\",300\n");
    assert_eq!(bonuses(&lab, Payees::InResults { text, id_column: "2" }, &out), Ok((0, 0, 2)));
    let text = &format!("=1+1,{}", codes[1]);
    assert!(bonuses(&lab, Payees::InResults { text, id_column: "1" }, &out).unwrap_err().contains("formula"));
}

#[test]
fn each_prolific_batch_is_checked_and_paid_apart() {
    let toml = prolific().replace("no_partner = { reward = 6", "no_partner = { reward = 0");
    let mut lab = Lab::new(&format!("waiting.longest_seconds = 5\npuzzles.per_pair = 1\n{toml}"));
    let [ann, first, second, unopened] = ["a", "1", "2", "3"].map(|digit| digit.repeat(24));
    let tabs = [(&first, "one"), (&second, "two")].map(|(session, study)| lab.open_in_batch(&ann, session, study));
    lab.qualify(tabs[0]);
    lab.pass(2);
    lab.qualify(tabs[1]);
    lab.pass(3);
    assert!(matches!(lab.view(tabs[0]), View::Done { outcome: Outcome::NoPartner, must_return: true, .. }));
    let bob = lab.open_in_batch("bob", "s", "two");
    lab.qualify(bob);
    lab.start(tabs[1], bob);
    lab.finish(tabs[1], bob);
    assert!(matches!(lab.view(tabs[1]), View::Done { must_return: false, .. }));

    for (session, code, verdict, expected) in [
        (&first, "NOPARTNER", Verdict::Ok, Advice::RequestReturn),
        (&first, "FINISHED", Verdict::WrongCode, Advice::RequestReturn),
        (&second, "FINISHED", Verdict::Ok, Advice::Approve),
        (&second, "NOCODE", Verdict::NoCode, Advice::Approve),
        (&unopened, "FINISHED", Verdict::WrongCode, Advice::RequestReturn),
    ] {
        assert_eq!(advice(&lab, &format!("{session},{ann},AWAITING REVIEW,{code}")), [(verdict, Some(expected))]);
    }
    let [one, two] = ["one.csv", "two.csv"].map(|name| lab.folder.path().join(name));
    assert!(bonuses(&lab, Payees::All, &one).unwrap_err().contains("{\"one\", \"two\"}"));
    assert_eq!(bonuses(&lab, Payees::OfStudy("one"), &one), Ok((1, 35, 2)));
    assert_eq!(bonuses(&lab, Payees::All, &two), Ok((2, 70, 0)));

    let gone = withdraw(lab.folder.path(), &ann).unwrap();
    assert_eq!((gone.pseudonyms.len(), gone.reward.0, gone.unpaid.0), (2, 600, 0));
    assert_eq!(files_holding(&lab, &ann), ["one.csv", "two.csv"]);
}

fn files_holding(lab: &Lab, text: &str) -> Vec<String> {
    let files = std::fs::read_dir(lab.folder.path()).unwrap().map(|entry| entry.unwrap());
    let holding = files.filter(|file| String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).contains(text));
    let mut names: Vec<_> = holding.map(|file| file.file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn worker_ids_and_codes_are_kept_apart_from_the_recordings() {
    let mut lab = Lab::new("puzzles.per_pair = 1");
    let (solver, operator) = lab.pair("worker-ann", "worker-bob");
    lab.finish(solver, operator);
    for secret in ["worker-ann", &lab.tabs[solver].worker.code] {
        assert_eq!(files_holding(&lab, secret), ["workers.sqlite"]);
    }
}

#[test]
fn a_withdrawal_leaves_no_trace_and_spares_the_others() {
    let mut lab = Lab::new("");
    let (leaving, partner) = lab.pair("worker-ann", "worker-bob");
    let (other, _) = lab.pair("worker-cat", "worker-dan");
    lab.act(leaving, say("a private remark"));
    lab.act(other, say("an ordinary remark"));
    let gone = lab.tabs[leaving].worker.clone();
    let killed_export = lab.folder.path().join("unfinished-export");
    std::fs::create_dir(&killed_export).unwrap();
    std::fs::write(killed_export.join("scenes.jsonl"), "a private remark").unwrap();
    assert!(withdraw(lab.folder.path(), "nobody").unwrap_err().to_string().contains("\"nobody\""));
    let withdrawal = withdraw(lab.folder.path(), &gone.code.to_lowercase()).unwrap();
    assert_eq!((withdrawal.dialogues, withdrawal.is_overwritten), (1, true));
    assert!(!killed_export.exists());

    // The running server must not write them back.
    let outbox = vec![lab.make(leaving, say("a private remark"))];
    lab.deliver(leaving, Some(1), &outbox);
    assert!(lab.study.take_changes().commit(&mut lab.store).unwrap_err().is::<Outdated>());
    lab.restart();
    let (partner, other) = (lab.reopen(partner), lab.reopen(other));
    assert_eq!((lab.outcome(partner), lab.puzzle(other).chat.len()), (Some(Outcome::PartnerLeft), 1));
    assert_eq!(store::profiles(&lab.store).unwrap().len(), 3);
    for trace in ["a private remark", &gone.id, &gone.code] {
        assert_eq!(files_holding(&lab, trace), [""; 0], "{trace}");
    }
    assert!(!files_holding(&lab, "an ordinary remark").is_empty());
}
