//! The symbol table, with `_local` labels that last until the next ordinary label.

use super::Fallible;
use super::expr::Value;
use std::collections::{BTreeMap, HashMap};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SymbolKind {
    /// A label or an `equ`.
    Constant,
    /// A `defl`, which may be set again.
    Variable,
}

pub type Scope = usize;

struct Symbol {
    value: Value,
    kind: SymbolKind,
    set_in_this_pass: bool,
}

#[derive(Default)]
pub struct Symbols {
    table: HashMap<String, Symbol>,
    /// Tells one `_local` from its namesakes.
    scope: Scope,
    scopes_opened: usize,
    last_pass: bool,
}

impl Symbols {
    pub fn start_last_pass(&mut self) {
        self.table
            .retain(|_, symbol| symbol.kind == SymbolKind::Constant);
        for symbol in self.table.values_mut() {
            symbol.set_in_this_pass = false;
        }
        (self.scope, self.scopes_opened) = (0, 0);
        self.last_pass = true;
    }

    /// Starts a fresh scope for `_local` labels, and returns the one it replaces.
    pub fn open_scope(&mut self) -> Scope {
        self.scopes_opened += 1;
        std::mem::replace(&mut self.scope, self.scopes_opened)
    }

    pub fn resume_scope(&mut self, scope: Scope) {
        self.scope = scope;
    }

    fn key(&self, name: &str) -> String {
        if name.starts_with('_') {
            format!("{name} {}", self.scope)
        } else {
            name.into()
        }
    }

    pub fn define(&mut self, name: &str, value: Value, kind: SymbolKind) -> Fallible<()> {
        if !name.starts_with('_') {
            self.open_scope();
        }
        let symbol = Symbol {
            value,
            kind,
            set_in_this_pass: true,
        };
        match self.table.insert(self.key(name), symbol) {
            Some(old) if old.kind == SymbolKind::Variable && kind == SymbolKind::Variable => Ok(()),
            Some(old) if old.set_in_this_pass => Err(format!("`{name}` is already defined")),
            Some(old) if old.value.is_some() && old.value != value => {
                Err(format!("`{name}` changed between passes"))
            }
            _ => Ok(()),
        }
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.table
            .get(&self.key(name))
            .is_some_and(|symbol| symbol.set_in_this_pass)
    }

    pub fn value(&self, name: &str) -> Fallible<Value> {
        match self.table.get(&self.key(name)).map(|symbol| symbol.value) {
            Some(Some(value)) => Ok(Some(value)),
            _ if !self.last_pass => Ok(None),
            Some(None) => Err(format!("`{name}` is used before its value is known")),
            None => Err(format!("`{name}` is not defined")),
        }
    }

    /// The constants that are not local to a routine or a macro.
    pub fn into_globals(self) -> BTreeMap<String, u16> {
        self.table
            .into_iter()
            .filter(|(name, symbol)| !name.contains(' ') && symbol.kind == SymbolKind::Constant)
            .filter_map(|(name, symbol)| Some((name, symbol.value?)))
            .collect()
    }
}
