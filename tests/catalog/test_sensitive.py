import pytest
from hypothesis import given
from hypothesis import strategies as st
from stdnum import luhn

from tieout.catalog.sensitive import classify, formats_in, redact
from tieout.catalog.sensitive.names import split_name
from tieout.engines.schema import ColumnInfo, TableInfo


def kind_of(ref, *values, kind="text", beside=None):
    table, name = ref.split(".")
    others = beside or {}
    columns = (*(ColumnInfo(other, "TEXT", "text") for other in others), ColumnInfo(name, kind, kind))
    return classify(TableInfo("main", table, columns), name, {name: values, **others})


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("CONTACTLASTNAME", "contact last name"),
        ("usremailaddress2", "usr email address"),
        ("homePhones", "home phone"),
        ("对方账户名", "对方 账户 名"),
        ("Salary (USD)", "salary"),
        ("hotel", "hotel"),
        ("filename", "filename"),
        ("xlastname", "x last name"),
        ("surpass", "surpass"),
    ],
)
def test_names_are_split_into_known_words(name, terms):
    assert split_name(name) == tuple(terms.split())


NAMED = {
    "credential": "wp_users.user_pass u.hashed_pw u.PASSWORDHASH u.totp_seed u.mfa_secret u.remember_token users.pass "
    "authtoken_token.key api_keys.value u.apiKey u.stripe_secret_key u.登录密码 u.backup_codes licenses.serial",
    "identity": "u.cc_num u.CardNumber u.ssn_last4 credit_cards.number bank_accounts.number u.tax_id "
    "u.身份证号 u.银行卡号",
    "contact": "u.MOBILENO u.custemail u.phone_home u.联系电话 u.手机号码（必填） phones.number",
    "personal": "u.ADDRESSLINE1 addresses.line_2 u.last_login_ip u.收货地址",
    "pay": "u.sal_amt u.AnnualSalary salaries.amount employees.bonus u.net_pay u.实发工资 u.hourly_wage",
    "name": "s.LName s.CUSTFIRSTNM s.fname owners.last_name "
    "s.CONTACTLASTNAME s.billing_name customers.name s.对方账户名 s.payee "
    "s.收货人 s.cardholder_name s.交易对方",
    "staff_name": "staff.last_name s.销售员姓名 doctors.name",
    None: "u.hotel u.secretary u.phone_model u.has_password u.password_changed_at u.salary_band u.email_verified "
    "u.season_pass settings.key products.name u.product_name u.customer_company_name orders.bonus orders.pay_amount "
    "u.shipping u.headphones u.手机型号 u.图片地址 u.商户名称 u.account_type u.token_count assets.serial",
}


@pytest.mark.parametrize(("ref", "kind"), [(ref, kind) for kind, refs in NAMED.items() for ref in refs.split()])
def test_what_a_name_says(ref, kind):
    assert kind_of(ref, "Lund") == kind


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        ("$P$Bq7xmadeupmadeupmadeupmadeup01", "credential"),
        ("pbkdf2_sha256$600000$madeupsalt$bWFkZXVw", "credential"),
        ("AKIAIOSFODNN7EXAMPLE", "credential"),
        ("postgresql://app:hunter2@db/shop", "credential"),
        ("eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln", "credential"),
        ("4111 1111 1111 1111", "identity"),
        ("378282246310005", "identity"),
        ("GB82 WEST 1234 5698 7654 32", "identity"),
        ("11010519491231002X", "identity"),
        ("078-05-1120", "identity"),
        ("+44 20 7946 0958", "contact"),
        ("+4712345678", None),  # no such number
        ("+4722345678", "contact"),
        ("020 7946 0958", "contact"),
        ("010-65529988", "contact"),
        ("138 0013 8000", "contact"),
        ("JBSWY3DPEHPK3PXP", "embedded"),
        ("0a1b2c3d4e5f60718293a4b5c6d7e8f901234567", "embedded"),
        ("请联系13900000001或13900000002", "embedded"),
        ('{"cvv": "123"}', "embedded"),
        ("https://example.com/reset?token=x1", "embedded"),
        ("203.0.113.7", "personal"),
        ("42 Elm Street, Springfield", "personal"),
        ("Lindenallee 14", "personal"),
        ("上海市张杨路500号12栋", "personal"),
        ("500 GB Hard Drive", None),
        ("HN2KD-7TQ4W-B9XRC-3MJ8F-V6YPG", "credential"),
        ("TS01-BL02-XL03-CO04", None),
        ("王建军", "name"),
        ("Helen Carter", "name"),
        ("黄瓜", None),
        ("4111111111111112", None),
        ("2025-01-03T10:00:00+08:00", None),
        ("01-02-2024 10:00", None),
        ("+1234567.89", None),
        ("6f1c2a9e-8a41-4f0b-9c57-0d8b2f3a7e11", None),
        ("sk-blue-widget-large-2024", None),
        ("https://example.com/docs/orders?page=12", None),
    ],
)
def test_what_a_value_says(value, kind):
    assert kind_of("t.misc", value) == kind


def test_numbers_that_pass_a_check_digit_by_chance_are_left_open():
    serials = [str(4000_0000_0000_0000 + n) for n in range(500)]
    assert any(map(luhn.is_valid, serials))
    assert kind_of("t.misc", *serials) is None
    assert kind_of("t.order_id", "0a1b2c3d4e5f60718293a4b5c6d7e8f9") is None
    assert kind_of("t.revenue", "13800138000", kind="integer") is None
    assert kind_of("t.input_tokens", "1200", kind="integer") is None
    assert kind_of("t.misc", "13800138000", kind="integer") == "contact"


def test_people_are_told_from_firms():
    firms = ("Acme Ltd", "Beta GmbH", "Globex")
    assert (kind_of("t.client", *firms), kind_of("t.payee", *firms)) == (None, None)
    assert {kind_of("t.payee", *firms, one) for one in ("J SMITH", "Oluwaseun Adeyemi", "老王", "刘芳")} == {"name"}
    assert (kind_of("t.经手", "张三", "李四"), kind_of("t.payee", "Tesco Stores", "美团")) == ("name", None)
    assert kind_of("t.客户", "星河公司", "远山集团", "王小明") == "name"
    assert (kind_of("t.mc", "王小明", "刘芳", "陈建国"), kind_of("t.mc", "黄色", "郑州", "马鞍山市")) == ("name", None)


def test_firms_need_no_mark_unless_people_are_among_them():
    firms = ("Blue Ridge Logistics", "Green Garden Care", "Initech")
    assert (kind_of("customers.name", *firms), kind_of("customers.name", *firms, "Kate Whelan")) == (None, "name")
    assert (kind_of("t.客户", "永辉超市", "盒马鲜生"), kind_of("t.买家", "爱吃鱼的猫", "Zz")) == (None, "name")


@pytest.mark.parametrize(
    ("detail", "name", "kind"),
    [("phone", "Ngozi Okafor", "name"), ("email", "North Office", None), ("support_email", "Dell", None)],
)
def test_a_name_beside_its_own_contact_details_is_a_persons(detail, name, kind):
    assert kind_of("entries.name", name, beside={detail: ()}) == kind


@pytest.mark.parametrize(
    "stray",
    ["078 05 1120", "ssn 078051120", "QQ 12 34 56 C", "111.444.777-35", "12345678Z", "2341 2341 2346", "pwd=Tr0ub4dor"],
)
def test_one_identity_number_or_labelled_secret_masks_a_column(stray):
    assert kind_of("t.misc", "web", "app", stray) == "embedded"


def test_an_identity_number_stands_out_among_other_codes_or_numbers():
    assert kind_of("t.reference", "A1", "A2", "078-05-1120") == "embedded"
    assert kind_of("t.ref", "4111111111111111", "5555555555554444", kind="integer") == "identity"
    serials = (f"order {4000_0000_0000_0000 + n}" for n in range(30))
    assert kind_of("t.misc", *serials, "card 4111 1111 1111 1111") == "embedded"


@pytest.mark.parametrize(
    "names",
    [
        "Maria Garcia/John Smith/Priya Patel",
        "Smith, John/Garcia, Maria/Patel, Priya",
        "MR. LUND/ANNA MOSS/WANG LEI",
        "王小明/高峰/欧阳娜娜/刘芳",
    ],
)
def test_people_are_found_under_a_neutral_header(names):
    assert (kind_of("t.col3", *names.split("/")), kind_of("t.sold_by", *names.split("/"))) == ("name", "staff_name")


@pytest.mark.parametrize(
    ("ref", "kind", "values"),
    [
        ("t.brand", "text", "Calvin Klein/Ralph Lauren/Michael Kors"),
        ("t.col3", "text", "Office Supplies/Home Decor/Garden Tools"),
        ("t.品牌", "text", "李宁/周大福/王老吉"),
        ("t.product_full_name", "text", "Cookie 250g-pack"),
        ("t.order_no", "text", "13800000001/13800000002"),
        ("t.order_number", "text", "318-561-3742/561-38-9583"),
        ("t.customer", "text", "92f47b34bff5887a811196cac1bb6958"),
        ("t.photo", "text", "logo@2x.png"),
        ("ledger.account_no", "text", "1000/4000"),
        ("sales.phone", "decimal", "120.5/4500"),
        ("t.created", "integer", "1700000000/1700000000977/1700000000977000"),
    ],
)
def test_ordinary_columns_stay_open(ref, kind, values):
    assert kind_of(ref, *values.split("/"), kind=kind) is None


def test_a_name_with_an_everyday_meaning_still_masks_real_numbers():
    assert kind_of("ledger.account_no", "31926819") == "identity"
    assert kind_of("sales.phone", "5550101", kind="integer") == "contact"


def test_a_setting_is_as_sensitive_as_its_name():
    assert kind_of("options.option_value", "x", beside={"option_name": ["theme", "smtp_password"]}) == "embedded"
    assert kind_of("options.val", "x", beside={"k": ["theme", "mail.api_key"]}) == "embedded"
    assert kind_of("options.option_value", "x", beside={"option_name": ["theme"]}) is None


@given(
    st.sampled_from(["ann@example.com", "13800138000", "+1 415 555 0101", "4111-1111-1111-1111", "078-05-1120"]),
    *[st.text(" \n,(电话：", max_size=4)] * 2,
)
def test_a_value_is_found_and_redacted_wherever_it_stands(value, before, after):
    text = before + value + after
    assert redact(text, "*", formats_in(["web", text])) == f"{before}*{after}"


def test_an_everyday_name_is_sensitive_by_its_values_or_its_table():
    assert (kind_of("t.付款账户", "6222020200112233"), kind_of("t.account", "660201")) == ("identity", None)
    assert (kind_of("accounts.pass", "hunter2x"), kind_of("exams.pass", "yes")) == ("credential", None)
    assert (kind_of("password_resets.code", "A1"), kind_of("securities.code", "A1")) == ("credential", None)
    assert (kind_of("t.who", "王小明", "刘芳"), kind_of("t.what", "周末", "周中")) == ("name", None)
    digest = "0a1b2c3d4e5f60718293a4b5c6d7e8f9"
    assert kind_of("sessions.id", digest, beside={"expires": ()}) == "embedded"
    assert kind_of("sessions.id", digest) is None


def test_the_parts_of_a_payslip_are_pay():
    assert kind_of("t.net", "4011", kind="integer", beside={"employee": (), "gross": ()}) == "pay"
    assert kind_of("t.绩效", "2011", kind="integer", beside={"姓名": (), "实发金额": ()}) == "pay"
    assert kind_of("t.tax", "2011", kind="integer", beside={"month": (), "wages": ()}) is None


def test_a_hash_a_token_id_or_a_connection_string_can_sign_in():
    digest = "0a1b2c3d4e5f60718293a4b5c6d7e8f9"
    assert (kind_of("logins.hash", digest), kind_of("commits.hash", digest)) == ("credential", None)
    assert kind_of("access_tokens.id", digest, beside={"scopes": ()}) == "embedded"
    assert kind_of("t.misc", "Server=db;Password=madeup;") == "embedded"
