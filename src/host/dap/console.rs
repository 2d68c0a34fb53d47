//! Expressions from the editor, and the commands of scripts that are typed in its console.

use serde_json::{Value, json};

use super::{Adapter, Answer, State, text};
use crate::drive::Machine;
use crate::drive::script::{Command, Reader};

const HELP: &str = "Type a BASIC expression, or a command of scripts such as these:
  back change score      run back to the statement that last changed a variable, an array or an address
  until line 120         run on to a line
  type \"5\\n\"             type on the CPC's keyboard
  set lives 3            change a variable
  screen                 show the screen's text
  vars board             show a whole array";

impl Adapter {
    pub(super) fn evaluate(&mut self, arguments: &Value, machine: &mut Machine) -> Answer {
        let line = text(arguments, "expression")?.trim();
        if arguments["context"] != "repl" {
            return self.value_of(line, arguments, machine);
        }
        let result = match Reader::read_all(line).as_deref() {
            _ if line.eq_ignore_ascii_case("help") => HELP.into(),
            Ok([step]) => self.obey(&step.command, machine)?,
            Ok([]) => String::new(),
            Ok(_) => return Err("one command at a time is taken here".into()),
            Err(error) => {
                let is_command = error.fault.column > 1;
                let value = self.value_of(line, arguments, machine);
                return value.map_err(|fault| {
                    if is_command {
                        error.fault.to_string()
                    } else {
                        fault
                    }
                });
            }
        };
        Ok(json!({"result": result.trim_end(), "variablesReference": 0}))
    }

    fn value_of(&mut self, expression: &str, arguments: &Value, machine: &Machine) -> Answer {
        let mut known = None;
        if self.is_in_code(arguments, machine) {
            known = self.value_in_code(expression, machine);
        }
        if let Some(mut variable) = known.or_else(|| self.offer_array(expression, machine)) {
            variable["result"] = variable["value"].take();
            return Ok(variable);
        }
        let value = self.debugger().evaluate(expression, machine)?;
        Ok(json!({"result": value.literal(), "variablesReference": 0}))
    }

    /// A command that takes time starts a run, whose end is told as any stop is.
    fn obey(&mut self, command: &Command, machine: &mut Machine) -> Result<String, String> {
        let commands = self
            .commands
            .as_mut()
            .expect("they are made in the first turn");
        self.host.prepare(command, &mut commands.runner)?;
        let is_typing = matches!(command, Command::Type(_) | Command::Press(_));
        if is_typing && !matches!(self.state, State::Stopped) {
            let strokes = command
                .strokes(machine)
                .map_err(|error| error.to_string())?;
            self.debugger().plan_keys(&strokes, machine);
        } else if command.takes_time() {
            self.begin_unasked(command.clone(), machine);
        } else {
            let outcome = commands.obey_aside(command, machine);
            if matches!(command, Command::Set(..) | Command::Poke(..)) {
                self.events
                    .push(("invalidated", json!({"areas": ["variables"]})));
            }
            return self.text_of(command, outcome, machine);
        }
        Ok(String::new())
    }
}
