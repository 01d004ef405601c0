"""A chain of gyms, which has balances, targets, cohorts and a table in two roles."""

VALUES = {
    "cities.name": ["Leeds", "York", "Bath"],
    "clubs.name": ["Riverside", "Northgate", "中山路店"],
    "old_clubs.name": ["Riverside", "Northgate", "中山路店"],
    "new_clubs.name": ["Riverside", "Northgate", "中山路店"],
    "members.source": ["referral", "ads", "walk_in"],
    "members.age_band": ["young", "adult", "senior"],
    "products.name": ["Towel", "Protein Bar"],
    "products.category": ["snacks", "kit", "classes"],
    "invoices.status": ["paid", "overdue", "refunded"],
    "invoices.method": ["card", "cash"],
    "leads.campaign": ["Spring Fling", "Flyers"],
    "contracts.stage": ["open", "won", "lost"],
}
