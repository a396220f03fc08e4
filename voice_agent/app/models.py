"""Chooses the language model's provider from the settings."""

from urllib.parse import urlsplit

from voice_agent.agent.provider import Provider
from voice_agent.agent.service import ModelService
from voice_agent.app.settings import Settings
from voice_agent.call.clock import Clock
from voice_agent.errors import UserError


def configured_model(settings: Settings, clock: Clock) -> ModelService | None:
    if settings.model is None:
        return None
    prices = settings.prices
    return ModelService(configured_provider(settings), prices, clock, settings.model_stall_s)


def configured_provider(settings: Settings) -> Provider:
    name, url = settings.model or "", settings.model_url
    key = settings.model_key.get_secret_value() if settings.model_key else None
    if not (name and (url or key)):
        raise UserError(
            "A model needs VOICE_AGENT_MODEL, and VOICE_AGENT_MODEL_URL or VOICE_AGENT_MODEL_KEY."
        )
    host = urlsplit(url).hostname if url else None
    looks_like_anthropic = host == "api.anthropic.com" or (host is None and name.startswith("claude"))
    # Each SDK takes a second to import, so only the one in use is.
    if (settings.model_provider or ("anthropic" if looks_like_anthropic else "openai")) == "anthropic":
        from voice_agent.agent.anthropic_provider import AnthropicProvider

        return AnthropicProvider(name, url and url.rstrip("/").removesuffix("/v1"), key)
    from voice_agent.agent.openai_provider import OpenAIProvider

    usual = "max_completion_tokens" if host in (None, "api.openai.com") else "max_tokens"
    return OpenAIProvider(name, url, key, settings.model_token_limit_name or usual)
