"""Serves /healthz and /metrics on an optional port."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import web
from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler

from bot.faults.host_error import HostError
from bot.runtime.client import Client
from bot.store.engine.database import StoreUnavailable

# Told each interaction's name, outcome and seconds.
Observer = Callable[[str, str, float], None]


def _registry(bot: Client, observers: list[Observer]) -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    seconds = Histogram(
        "stature_command_seconds",
        "Time from a command's arrival to its answer",
        ["command", "outcome"],
        buckets=(0.005, 0.025, 0.1, 0.25, 0.5, 1, 2, 3, 10),
        registry=registry,
    )
    observers.append(lambda name, outcome, took: seconds.labels(name, outcome).observe(took))
    servers = Gauge("stature_servers", "Servers on this process's shards", registry=registry)
    servers.set_function(lambda: len(bot.guilds))
    connected = Gauge("stature_connected", "1 while every shard is connected", registry=registry)
    connected.set_function(lambda: bot.is_connected)
    return registry


async def _health(bot: Client, _: web.Request) -> web.Response:
    if not bot.is_connected:
        return web.Response(text="not connected to Discord\n", status=503)
    try:
        async with asyncio.timeout(3):
            await bot.store.uploads.fingerprints("")
    except (StoreUnavailable, TimeoutError):
        return web.Response(text="cannot read the database\n", status=503)
    return web.Response(text="ok\n")


@asynccontextmanager
async def monitored(bot: Client, observers: list[Observer]) -> AsyncIterator[None]:
    host, port = bot.settings.metrics_host, bot.settings.metrics_port
    application = web.Application()
    application.router.add_get("/healthz", partial(_health, bot))
    application.router.add_get("/metrics", make_aiohttp_handler(_registry(bot, observers)))
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        raise HostError(
            f"Cannot listen on {host}:{port} ({error.strerror}). Check METRICS_HOST, or choose "
            "another METRICS_PORT."
        ) from error
    else:
        yield
    finally:
        await runner.cleanup()
