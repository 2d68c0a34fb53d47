//! A console under a host that is only a loop and a count of time.

use super::*;
use crate::cpc::Key;
use crate::drive::{FreeRun, Routine};
use crate::{Model, Setup};

pub(crate) struct Host {
    pub console: Console,
    pub machine: Machine,
    now: Duration,
}

impl Host {
    pub fn new(options: Options) -> Self {
        let machine = Setup::new(Model::Cpc6128).boot().unwrap();
        Self {
            console: Console::new(options, &machine),
            machine,
            now: Duration::ZERO,
        }
    }

    pub fn key(&mut self, event: KeyEvent) -> Option<Request> {
        self.console.take(Event::Key(event), &mut self.machine)
    }

    fn tap(&mut self, key: HostKey) -> Option<Request> {
        let request = self.key(KeyEvent::Down(key, None));
        self.key(KeyEvent::Up(key));
        request
    }

    /// Draws at this rate, with time for ten frames before each picture. Returns how many ran.
    pub fn play(&mut self, seconds: f64, hertz: f64) -> usize {
        let mut frames = 0;
        for _ in 0..(seconds * hertz) as usize {
            let turn = |_| self.console.run(self.now, &mut self.machine, &mut FreeRun);
            let turns = (0..10).map(turn);
            frames += turns.take_while(|it| matches!(it, Turn::Frame(_))).count();
            self.now += Duration::from_secs_f64(1.0 / hertz);
        }
        frames
    }

    fn has_overlay(&mut self) -> bool {
        let composed = self.console.picture(self.now, &self.machine).clone();
        composed != *self.console.bare_picture()
    }
}

#[test]
fn the_machine_keeps_its_own_pace_at_any_rate_of_drawing() {
    for hertz in [30.0, 60.0, 144.0] {
        let frames = Host::new(Options::default()).play(10.0, hertz);
        assert!((499..=501).contains(&frames), "{frames} at {hertz} Hz");
    }
}

#[test]
fn time_lost_in_a_long_hold_up_is_not_made_up_for() {
    let mut host = Host::new(Options::default());
    host.play(1.0, 60.0);
    host.now += Duration::from_secs(60);
    assert_eq!(host.play(1.0, 60.0), 50);
}

#[test]
fn pause_turbo_and_rewind_change_the_pace() {
    let mut host = Host::new(Options::default());
    host.tap(HostKey::Function(2));
    assert_eq!(host.play(1.0, 60.0), 0);
    host.tap(HostKey::Function(2));
    host.tap(HostKey::Function(3));
    assert_eq!(host.play(0.5, 60.0), 300);
    assert!(!host.console.is_audible(&host.machine));
    let before = host.machine.frames();
    host.key(KeyEvent::Down(HostKey::Function(4), None));
    assert_eq!(host.play(1.0, 60.0), 0);
    assert!(host.machine.frames() < before - 150);
}

/// The real seconds from typing `RUN"` for this listing until it prints `done`, and the emulated.
fn seconds_to_run(listing: &str, fast_disc: FastDisc) -> (f64, f64) {
    let mut host = Host::new(Options {
        fast_disc,
        ..Options::default()
    });
    let disc = crate::build_disc(Model::Cpc6128, &[("A", listing)]).unwrap();
    host.machine.insert_disc(disc).unwrap();
    host.machine.type_text("run\"a").unwrap();
    let start = host.machine.seconds();
    host.tap(HostKey::Enter);
    while !host.machine.screen().contains("done") {
        host.play(0.01, 1000.0);
    }
    (host.now.as_secs_f64(), host.machine.seconds() - start)
}

#[test]
fn the_drive_is_hurried_and_what_follows_it_is_not() {
    let listing = "10 SAVE\"b\",B,0,9000:t=TIME:WHILE TIME<t+600:WEND:PRINT\"done\":CALL &BB18";
    let (real, emulated) = seconds_to_run(listing, FastDisc::Off);
    assert!(real > 4.0 && (real - emulated).abs() < 0.1, "{real}");
    let (real, _) = seconds_to_run(listing, FastDisc::Drive);
    assert!((1.8..2.4).contains(&real), "{real}");
    let (real, _) = seconds_to_run(listing, FastDisc::DriveAndSetUp);
    assert!(real < 0.4, "{real}");
}

#[test]
fn music_and_a_wait_for_a_key_keep_the_real_pace() {
    let music = "10 SOUND 1,99,3000:SAVE\"b\",B,0,30000:PRINT\"done\"";
    let poll = "10 t=TIME:WHILE TIME<t+900 AND INKEY$=\"\":WEND:PRINT\"done\"";
    for listing in [music, poll] {
        let (real, _) = seconds_to_run(listing, FastDisc::DriveAndSetUp);
        assert!(real > 2.5, "{listing}: {real}");
    }
}

#[test]
fn a_task_runs_at_the_consoles_pace_and_says_why_it_stopped() {
    let mut host = Host::new(Options::default());
    let mut typing = Routine::new().type_text("?6*7\n").press("NOPE");
    let stop = loop {
        match host.console.run(host.now, &mut host.machine, &mut typing) {
            Turn::Idle => host.now += host.console.rest(host.now, &host.machine).unwrap(),
            Turn::Frame(_) => {}
            Turn::Stopped(stop) => break stop,
        }
    };
    assert_eq!(stop, Err(crate::Error::NoSuchKey("NOPE".into())));
    assert_eq!(host.now, Duration::from_micros(30 * 19_968));
    assert!(host.machine.screen().contains(" 42"));
}

#[test]
fn what_needs_the_host_is_asked_of_it() {
    let mut host = Host::new(Options::default());
    assert_eq!(host.tap(HostKey::Function(5)), Some(Request::SaveState));
    assert_eq!(host.tap(HostKey::Function(9)), Some(Request::Paste));
    host.console
        .take(Event::Paste("?2+3\n".into()), &mut host.machine);
    host.play(1.0, 60.0);
    assert!(host.machine.screen().contains(" 5"));
}

#[test]
fn a_click_means_what_the_given_mouse_says() {
    let mouse: Mouse = |_, x, _| vec![Key::named(&x.to_string()).into_iter().collect()];
    let mut host = Host::new(Options {
        mouse: Some(mouse),
        ..Options::default()
    });
    for x in [4, 6, 4] {
        host.console.take(Event::Click(x, 0), &mut host.machine);
    }
    host.play(1.0, 60.0);
    assert!(host.machine.screen().text().ends_with("\n464"));
}

#[test]
fn a_message_shows_for_four_seconds_from_when_it_is_first_drawn() {
    let mut host = Host::new(Options::default());
    host.console.say("Hello");
    host.play(5.0, 60.0);
    assert!(host.has_overlay());
    host.play(3.9, 60.0);
    assert!(host.has_overlay());
    host.play(0.2, 60.0);
    assert!(!host.has_overlay());
}

#[test]
fn joystick_keys_are_read_or_refused() {
    let read = |text: &str| text.parse().map(|keys: JoystickKeys| keys.describe());
    assert_eq!(read("W, s,a,d,Space").unwrap(), "w s a d, fire space");
    let keypad = read("keypad8,keypad2,keypad4,keypad6,ctrl,shift").unwrap();
    assert!(keypad.ends_with("keypad6, fire ctrl and shift"));
    for (text, fault) in [
        ("w,s,a,d", "five or six keys"),
        ("w,s,a,d,w", "w is given twice"),
        ("w,s,a,d,f1", "no key is named \"f1\""),
        ("", "no key is named \"\""),
    ] {
        assert!(read(text).unwrap_err().contains(fault), "{text}");
    }
}
