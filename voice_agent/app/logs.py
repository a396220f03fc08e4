import logging

from loguru import logger


def log_to_standard_error() -> None:
    """Call before importing Pipecat, which otherwise logs every frame."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logger.remove()
    logger.add(logging.getLogger("pipecat").error, level="ERROR", format="{message}", diagnose=False)
