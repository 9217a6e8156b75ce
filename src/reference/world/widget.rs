//! The kinds of element that a page or an app is made of.

/// A kind of element, as a word names it or as an object's `type` states it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Widget {
    Button,
    Icon,
    Image,
    Text,
    Heading,
    Link,
    Tab,
    Menu,
    /// Anything that can be chosen.
    Choice,
    Field,
    Checkbox,
    Radio,
    Switch,
    Slider,
    Card,
    /// One of the things that a page lists or draws, whatever they are: a product, a message, a bar.
    Entry,
    /// The same, or any thing that is not on a page.
    Item,
}

impl Widget {
    /// From an ARIA role or an HTML tag, folded.
    pub fn of_role(role: &str) -> Option<Self> {
        Some(match role {
            "button" | "summary" => Self::Button,
            "img" | "svg" | "figure" => Self::Image,
            "p" | "paragraph" | "span" | "label" | "cell" | "gridcell" | "td" => Self::Text,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "columnheader" | "rowheader" | "th" => Self::Heading,
            "a" => Self::Link,
            "select" | "combobox" | "listbox" => Self::Menu,
            "menuitem" | "treeitem" => Self::Choice,
            "textbox" | "searchbox" | "spinbutton" | "input" | "textarea" => Self::Field,
            "radio" => Self::Radio,
            "article" | "listitem" | "li" | "row" | "tr" => Self::Card,
            _ => return None,
        })
    }

    /// Whether a press on it does something.
    pub fn is_pressed(self) -> bool {
        use Widget::*;
        matches!(self, Button | Link | Tab | Menu | Choice | Checkbox | Radio | Switch)
    }
}
