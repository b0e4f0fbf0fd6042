"""Store a conversation, prepare its context for a token budget, and summarise it."""

from .conversation import Compression, Conversation
from .estimate import estimate_tokens
from .prepare import BudgetError, PreparedContext

__all__ = ["BudgetError", "Compression", "Conversation", "PreparedContext", "estimate_tokens"]
