//! The names that go with the tensors of a network that the learner trained.

use super::metadata::EMPTY_WORD_CLASS;
use super::stock::{distinct_alphabet, numbers};
use super::{Assumptions, LoadOptions, Metadata};
use crate::automaton::Signature;
use crate::{Error, Form, Result, Symbol};

pub(super) struct Naming {
    pub signature: Signature,
    /// In the order of the tensors.
    pub symbol_of_input: Vec<Symbol>,
    /// The class that a Mealy network gives for the empty word, if any.
    pub first_output: Option<Symbol>,
}

impl Naming {
    /// Names for a network with so many input symbols and output classes.
    pub fn read(
        form: Form,
        symbols: usize,
        classes: usize,
        metadata: &Metadata,
        options: &LoadOptions,
        assumptions: &mut Assumptions,
    ) -> Result<Naming> {
        let mut names = |given: &Option<Vec<String>>, key: &str, count: usize| {
            let names = given.clone().or_else(|| metadata.list(key)).unwrap_or_else(|| {
                assumptions
                    .push(format!("The file names no {key}, so the numbers from 0 are taken."));
                numbers(count)
            });
            if names.len() == count {
                Ok(names)
            } else {
                Err(Error::invalid(format!(
                    "The network needs {count} names as its {key}, and has {}.",
                    names.len()
                )))
            }
        };
        let inputs = names(&options.alphabet, "alphabet", symbols)?;
        let outputs = names(&options.classes, "classes", classes)?;
        let signature = Signature {
            form,
            inputs: distinct_alphabet(&inputs, "inputs")?,
            outputs: distinct_alphabet(&outputs, "classes")?,
        };
        if signature.outputs.symbols() != outputs {
            return Err(Error::invalid(
                "The classes of a learned network keep their order, which is that of their code \
                 points.",
            ));
        }
        // The user may have renamed the classes, so it is looked up among the file's own names.
        let own_classes = metadata.list("classes").unwrap_or(outputs);
        let first_output = metadata
            .get(EMPTY_WORD_CLASS)
            .and_then(|name| own_classes.iter().take(classes).position(|class| class == name))
            .map(Symbol::new);
        Ok(Naming { symbol_of_input: signature.inputs.indices(&inputs)?, signature, first_output })
    }
}
