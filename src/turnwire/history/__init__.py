"""Store a conversation, prepare its context for a token budget, and summarise it."""

from .conversation import Compression, Conversation
from .estimate import estimate_tokens
from .prepare import BudgetError, PreparedContext
from .store import ConflictError

__all__ = ["BudgetError", "Compression", "ConflictError", "Conversation", "PreparedContext", "estimate_tokens"]
