"""The stripe beside an embed. The console tells a refusal by it."""

ANSWER = 0x3BA5A0
REFUSAL = 0xD9534F
