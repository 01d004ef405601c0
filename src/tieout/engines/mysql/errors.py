"""What MySQL's and MariaDB's error numbers mean to tieout."""

import pymysql
from pymysql.constants import ER

from tieout.engines.failures import QueryFailed, not_a_read, too_large, unreachable
from tieout.engines.mysql.connection import OversizedRow
from tieout.errors import TieoutError
from tieout.project.specs import Limits

CUT_SHORT = frozenset({ER.CUT_VALUE_GROUP_CONCAT, ER.WARN_ALLOWED_PACKET_OVERFLOWED})
"""The warnings with which the server gives a shortened value, or NULL, in place of a long one."""

_READ_ONLY_TRANSACTION = 1792
_CONNECTION_KILLED = 1927
_CLIENT_ERRORS = range(2000, 3000)
_UNKNOWN_NAMES = {ER.BAD_FIELD_ERROR: "unknown_column", ER.NO_SUCH_TABLE: "table_not_allowed"}

# Raised while a statement is parsed and resolved, before any row is read.
_IN_THE_TEXT = frozenset(
    {
        *_UNKNOWN_NAMES,
        ER.PARSE_ERROR,
        ER.NON_UNIQ_ERROR,
        ER.NONUNIQ_TABLE,
        ER.UNKNOWN_TABLE,
        ER.DUP_FIELDNAME,
        ER.WRONG_FIELD_WITH_GROUP,
        ER.WRONG_GROUP_FIELD,
        ER.INVALID_GROUP_FUNC_USE,
        ER.MIX_OF_GROUP_FUNC_AND_FIELDS,
        ER.WRONG_NUMBER_OF_COLUMNS_IN_SELECT,
        ER.OPERAND_COLUMNS,
        ER.DERIVED_MUST_HAVE_ALIAS,
        ER.ILLEGAL_REFERENCE,
        ER.CANT_AGGREGATE_2COLLATIONS,
        ER.CANT_AGGREGATE_3COLLATIONS,
        ER.CANT_AGGREGATE_NCOLLATIONS,
        ER.NOT_SUPPORTED_YET,
        ER.SP_DOES_NOT_EXIST,
        ER.TABLEACCESS_DENIED_ERROR,
        ER.COLUMNACCESS_DENIED_ERROR,
        1582,  # the wrong number of arguments to a function
        1630,  # no such function
        3065,  # ORDER BY what DISTINCT does not select
        3593,  # a window function out of place, in MySQL
        4015,  # the same, in MariaDB
    }
)


def explain_failure(error: pymysql.Error, limits: Limits) -> TieoutError:
    if isinstance(error, OversizedRow):
        return too_large(limits)
    number, message = error.args if len(error.args) == 2 else (0, str(error))
    if not number or number in _CLIENT_ERRORS or number in (ER.SERVER_SHUTDOWN, _CONNECTION_KILLED):
        return unreachable("MySQL", message or "the connection was lost")
    if number == _READ_ONLY_TRANSACTION:
        return not_a_read()
    return QueryFailed(message, _UNKNOWN_NAMES.get(number, "database_error"), about_data=number not in _IN_THE_TEXT)
