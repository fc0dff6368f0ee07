"""A reply mentions a command by the id that Discord has for it now."""


async def mentions_the_current_id(standin, server_id=7):
    reply = await standin.player(server_id=server_id, gm=False).types("/config units display:both")
    [config] = [command for command in standin.commands if command["name"] == "config"]
    return f"</config gm-role:{config['id']}>" in str(reply.messages)


async def test_the_ids_outlive_a_restart_and_follow_dev_guild_id(standin, start):
    await standin.add_server(7)
    await (served := await start()).logged("Uploaded")
    assert await mentions_the_current_id(standin)
    await served.stop()

    served = await start()
    assert await mentions_the_current_id(standin) and standin.uploads == 1
    await served.stop()

    await (await start(DEV_GUILD_ID="7")).logged("Removed any slash commands")
    assert await mentions_the_current_id(standin)


async def test_a_shard_that_does_not_upload_has_the_ids(standin, start):
    synced = await start(wait=False, command=("-m", "bot", "sync"))
    assert await synced.exited() == 0
    on_shard_one = 1 << 22
    await standin.add_server(on_shard_one)
    await start(SHARD_COUNT="2", SHARD_IDS="1")
    assert await mentions_the_current_id(standin, on_shard_one) and standin.uploads == 1
