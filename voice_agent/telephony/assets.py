"""Has Twilio host a few documents, through its Functions and Assets service."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import Self

from pydantic import BaseModel

from voice_agent.telephony.resources import Resource
from voice_agent.telephony.rest import TwilioApi, TwilioFailed

BUILD_DEADLINE_S = 120
LOOK_EVERY_S = 1


class _Environment(Resource):
    domain_name: str


class _Environments(BaseModel):
    environments: list[_Environment]


class _Asset(Resource):
    friendly_name: str


class _Assets(BaseModel):
    assets: list[_Asset]


class _Build(Resource):
    status: str


@dataclass(frozen=True)
class Assets:
    """Every step first looks for what an earlier attempt left, so one that failed can be repeated."""

    twilio: TwilioApi
    service: str
    environment: _Environment

    @classmethod
    async def open(cls, twilio: TwilioApi, name: str) -> Self:
        services = f"{twilio.origin_of('serverless')}/v1/Services"
        try:
            service = await twilio.ask(Resource, "GET", f"{services}/{name}")
        except TwilioFailed as error:
            if error.status != HTTPStatus.NOT_FOUND:
                raise
            settings = {"UniqueName": name, "FriendlyName": name, "IncludeCredentials": "false"}
            service = await twilio.ask(Resource, "POST", services, data=settings)
        url = f"{services}/{service.sid}/Environments"
        if found := (await twilio.ask(_Environments, "GET", url)).environments:
            return cls(twilio, service.sid, found[0])
        made = await twilio.ask(_Environment, "POST", url, data={"UniqueName": "production"})
        return cls(twilio, service.sid, made)

    @property
    def origin(self) -> str:
        return f"https://{self.environment.domain_name}"

    async def publish(self, documents: Mapping[str, str]) -> None:
        """By path. They take the place of whatever was there."""
        ask, service = self.twilio.ask, self._url("serverless")
        known = {each.friendly_name: each for each in (await ask(_Assets, "GET", f"{service}/Assets")).assets}
        versions = []
        for path, text in documents.items():
            asset = known.get(path) or await ask(
                _Asset, "POST", f"{service}/Assets", data={"FriendlyName": path}
            )
            versions.append(await self._upload(asset, path, text))
        build = await ask(_Build, "POST", f"{service}/Builds", data={"AssetVersions": versions})
        await self._finish(build)
        deployments = f"{service}/Environments/{self.environment.sid}/Deployments"
        await ask(Resource, "POST", deployments, data={"BuildSid": build.sid})

    async def _upload(self, asset: _Asset, path: str, text: str) -> str:
        version = await self.twilio.ask(
            Resource,
            "POST",
            f"{self._url('serverless-upload')}/Assets/{asset.sid}/Versions",
            # Only a request that Twilio has signed can read a protected asset.
            data={"Path": path, "Visibility": "protected"},
            files={"Content": (path.removeprefix("/"), text.encode(), "text/xml")},
        )
        return version.sid

    async def _finish(self, build: _Build) -> None:
        url = f"{self._url('serverless')}/Builds/{build.sid}/Status"
        for _ in range(BUILD_DEADLINE_S // LOOK_EVERY_S):
            if (status := (await self.twilio.ask(_Build, "GET", url)).status) == "completed":
                return
            if status == "failed":
                raise TwilioFailed("Twilio could not build the documents.")
            await asyncio.sleep(LOOK_EVERY_S)
        raise TwilioFailed(f"Twilio had not built the documents after {BUILD_DEADLINE_S} seconds.")

    def _url(self, product: str) -> str:
        return f"{self.twilio.origin_of(product)}/v1/Services/{self.service}"
