"""Loads the local recognisers that the settings name."""

from pathlib import Path

import ctranslate2

from voice_agent.app.settings import PREFIX, Settings
from voice_agent.errors import UserError
from voice_agent.speech import model_files
from voice_agent.speech.recognition import CLOSE_DEADLINE_S, WORKERS, TwoListens
from voice_agent.speech.whisper import Device, Whisper

CONVERTED_FILES = ("model.bin", "tokenizer.json")


def load_recogniser(settings: Settings, *, in_a_hurry: bool = True) -> TwoListens:
    quick_folder, close_folder = recogniser_folders(settings)
    quick = _load(quick_folder, settings.device, WORKERS)
    close = _load(close_folder, settings.device, 1) if close_folder else None
    return TwoListens(quick, close, CLOSE_DEADLINE_S if in_a_hurry else None)


def recogniser_folders(settings: Settings) -> tuple[Path, Path | None]:
    """Downloads what is missing, once both names are known to be good."""
    quick, *close = map(_folder, recogniser_sources(settings))
    return quick, next(iter(close), None)


def recogniser_sources(settings: Settings) -> list[model_files.Model | Path]:
    """The quick recogniser, and the close one if there is one. Downloads nothing."""
    if settings.device == "cuda" and not ctranslate2.get_cuda_device_count():
        raise UserError(
            f"{PREFIX}DEVICE is cuda, but no NVIDIA GPU and driver were found. Unset it to use the CPU."
        )
    quick = _source("RECOGNISER", settings.recogniser)
    if settings.close_recogniser.lower() == "none":
        return [quick]
    return [quick, _source("CLOSE_RECOGNISER", settings.close_recogniser)]


def _source(setting: str, value: str) -> model_files.Model | Path:
    if model := model_files.WHISPERS.get(value.lower().removeprefix("openai/").removeprefix("whisper-")):
        return model
    folder = Path(value).expanduser()
    if not all((folder / file).is_file() for file in CONVERTED_FILES):
        raise UserError(
            f"{PREFIX}{setting} is {value}, but must be one of {', '.join(model_files.WHISPERS)}, "
            f"or a folder with a CTranslate2 Whisper's {' and '.join(CONVERTED_FILES)}."
        )
    return folder


def _folder(source: model_files.Model | Path) -> Path:
    return source if isinstance(source, Path) else model_files.fetch(source)


def _load(folder: Path, device: Device, workers: int) -> Whisper:
    try:
        model = Whisper(folder, device, workers)
        model.warm_up()
    except Exception as error:  # The tokenizer raises nothing more specific.
        raise UserError(f"Could not run the recogniser in {folder} on the {device}: {error}") from error
    return model
