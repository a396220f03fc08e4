"""The paths of the English classifier's corpus and adapters, and its prompt for each kind of question."""

from pathlib import Path

from voice_agent.understanding.labels import Asked

CORPUS = Path(__file__).with_name("corpus")
COMPLAINTS = Path(__file__).with_name("complaints")
ADAPTER = Path(__file__).with_name("adapter.safetensors")
MATCHING_ADAPTER = Path(__file__).with_name("matching.safetensors")
URGENCY_WEIGHTS = Path(__file__).with_name("urgency.safetensors")

# Fixed, so that a business can reword its questions. Changing one needs the adapter to be trained again.
PROMPTS = {
    Asked.REQUEST: "how can i help",
    Asked.ANYTHING_ELSE: "anything else",
    Asked.AFTER_BOOKING: "booked. anything else",
    Asked.AFTER_CANCEL: "cancelled. anything else",
    Asked.SERVICE: "which service",
    Asked.WHEN: "what day and time",
    Asked.CHOICE: "which of those times",
    Asked.EITHER: "one or the other",
    Asked.URGENCY: "emergency or can it wait",
    Asked.NAME: "your name",
    Asked.FIGURES: "what number",
    Asked.MESSAGE: "your message",
    Asked.YES_NO: "yes or no",
    Asked.CONFIRM_BOOK: "shall i book it",
    Asked.CONFIRM_MOVE: "shall i move it",
    Asked.CONFIRM_CANCEL: "shall i cancel it",
}
