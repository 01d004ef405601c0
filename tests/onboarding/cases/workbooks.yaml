# Sheets as companies and statistics offices lay them out; all figures are invented.
# Cells are divided by |. A cell may end in a number format, after @. Each > before a label is one indent.
# `answers` gives the numbers in each answer's rows, or null where no figure may be given.
sales by region, with quarters among the months:
  sheets:
    Sheet1: |
      星辰贸易有限公司
      2025年各区域销售收入统计表
      编制单位：财务部||||||单位：万元
      序号|区域|1月|2月|3月|一季度|4月|合计|同比
      1|华东|120.5|98.2|130|348.7|141|489.7|0.12@0%
      2|华南|80|75.5|91|246.5|88|334.5|0.05@0%
      3|华北|60|41|70.3|171.3|-|171.3|-0.02@0%
      |全公司|260.5|214.7|291.3|766.5|229|995.5|0.07@0%
      注：4月华北数据尚未上报。
  units: {销售收入: 万元}
  answers:
    2025年2月销售收入: [214.7]
    2025年一季度各区域销售收入: [348.7, 246.5, 171.3]
    华南销售收入: [334.5]
    2025年2月3日销售收入: null
a profit and loss statement with sections:
  sheets:
    P&L: |
      Northwind Ltd
      Profit and Loss
      January - March 2025
      (in thousands of USD)

      |Jan 2025|Feb 2025|Mar 2025|Total
      Income
      >Product sales|410|385|502|1297
      >Services|90|115|98|303
      Total Income|500|500|600|1600
      Cost of goods sold|200|210|260|670
      Gross profit|300|290|340|930
      Gross margin|0.6@0%|0.58@0%|0.5667@0%|0.58@0%
      Expenses
      >Salaries|120|120|125|365
      >Rent|30|30|30|90
      Total Expenses|150|150|155|455
      Net income|150|140|185|475

      Accrual basis. Printed 2 April 2026
  units: {net_income: thousand USD, gross_margin: percent}
  answers:
    net profit in Q1 2025: [475]
    rent in February 2025: [30]
    salaries in March 2025: [125]
    gross margin in February 2025: [0.58]
    gross margin in Q1 2025: null
    total expenses by month in 2025: [150, 150, 155]
an income statement in the official form:
  sheets:
    利润表: |
      利润表
      编制单位：星辰贸易有限公司|2025年6月||单位：元
      项    目|行次|本年累计金额|本月金额
      一、营业收入|1|6200000|1100000
      减：营业成本|2|4100000|720000
      >销售费用|3|500000|85000
      >>其中：广告费|4|120000|20000
      二、营业利润（亏损以“-”号填列）|5|1600000|295000
      减：所得税费用|6|400000|73750
      三、净利润（净亏损以“-”号填列）|7|1200000|221250
      单位负责人：|会计主管：
  units: {净利润: CNY}
  answers:
    2025年6月净利润: [221250]
    营收: [1100000]
    广告费: [20000]
    净利润本年累计金额: [1200000]
a balance sheet with its two sides:
  sheets:
    资产负债表: |
      资产负债表
      2025年12月31日|||||单位：元
      资产|期末余额|年初余额|负债和所有者权益|期末余额|年初余额
      流动资产：|||流动负债：
      货币资金|520|430|短期借款|300|250
      应收账款|310|280|应付账款|210|190
      存货|170|190|负债合计|510|440
      固定资产|600|650|所有者权益合计|1090|1110
      资产总计|1600|1550|负债和所有者权益总计|1600|1550
  answers:
    总资产: [1600]
    应付账款: [210]
    负债合计: [510]
balances by quarter end:
  sheets:
    BS: |
      Consolidated Balance Sheet
      € million
      |31 Mar 2025|30 Jun 2025|30 Sep 2025
      Cash and cash equivalents|52|47|61
      Inventories|30|34|29
      Total assets|82|81|90
      Total liabilities|40|37|41
      Total equity|42|44|49
  units: {total_assets: million EUR}
  answers:
    total assets: [90]
    cash in Q2 2025: [47]
    inventories in 2025: [29]
budget and actual under each month:
  merged: ["A2:A3", "B2:C2", "D2:E2", "F2:G2"]
  sheets:
    费用: |
      2025年各部门费用表（万元）
      部门|1月||2月||合计|
      |预算|实际|预算|实际|预算|实际
      市场部|50|47|55|61|105|108
      研发部|80|83|80|78|160|161
      行政部|12|11|12|14|24|25
      合计|142|141|147|153|289|294
  answers:
    2025年2月费用: [153]
    各部门预算: [105, 160, 24]
years over quarters:
  sheets:
    Data: |
      Table 4: Exports by product, £ millions
      |2024||2025|
      Product|Q3|Q4|Q1|Q2
      Machinery|1,204|1,310|1,288 [r]|1,402 [p]
      Chemicals|644|702|..|731
      Food|215|260|198|221
      [r] revised, [p] provisional
      Source: the customs service
  units: {exports: million GBP}
  answers:
    exports in Q2 2025: [2354]
    exports in 2024 by product: [2514, 1346, 475]
    exports in May 2025: null
provinces that do not add up to the country:
  sheets:
    分省年度数据: |
      地区生产总值(亿元)
      地区|2024年|2023年|2022年
      全国|9310.4|8800.2|8420.9
      甲省|4100.2|3900.5|3700.1
      乙省|3050.7|2890.3|2750.4
      丙省|2090.1|1960.8|1900.6
      数据来源：统计局
  answers:
    2023年乙省地区生产总值: [2890.3]
    2024年地区生产总值: [9310.4, 4100.2, 3050.7, 2090.1]
population by year:
  sheets:
    Population: |
      Mid-year population by area
      Area code|Area|2021|2022|2023
      K01|Atlantis|56210|56830|57420
      E01|North|21100|21300|21480
      E02|Midlands|15010|15230|15440
      E03|South|20100|20300|20500
  totals: {K01 Atlantis: true}
  answers:
    population: [57420]
    population in 2022: [56830]
    population for North in 2021: [21100]
rates by year:
  sheets:
    Sheet1: |
      Unemployment rate (%)
      Country|2022|2023|2024
      Avalon|3.7|4.1|4.3
      Borduria|7.3|7.4|7.5
      Carpania|3.1|3|3.4
  answers:
    unemployment rate for Avalon in 2023: [4.1]
    unemployment rate in 2024: [4.3, 7.5, 3.4]
indicators with a column of units:
  sheets:
    主要指标: |
      主要经济指标
      指标|单位|2022年|2023年|2024年
      年末常住人口|万人|812.4|815|819.7
      地区生产总值|亿元|5120|5433|5702
      城镇化率|%|66.1|67|67.8
      粮食产量|万吨|301|296|310
  units: {年末常住人口: 万人, 粮食产量: 万吨}
  answers:
    2023年粮食产量: [296]
    年末常住人口: [819.7]
    2023年城镇化率: [67]
tables one under another:
  sheets:
    经营: |
      2025年经营数据
      单位：万元

      销售额
      门店|1月|2月|3月
      南山店|31|28|35
      福田店|22|19|27
      合计|53|47|62

      在职人数（人）
      门店|1月|2月|3月
      南山店|12|12|14
      福田店|9|8|8
  units: {销售额: 万元, 在职人数: 人}
  answers:
    2025年一季度销售额: [162]
    2025年一季度在职人数: [22]
a table for each year:
  sheets:
    Revenue: |
      Revenue 2024
      Channel|Oct|Nov|Dec
      Online|14@"$"0|19@"$"0|33@"$"0
      Retail|21@"$"0|22@"$"0|40@"$"0

      Revenue 2025
      Channel|Jan|Feb
      Online|16@"$"0|17@"$"0
      Retail|18@"$"0|23@"$"0
  units: {revenue: USD}
  answers:
    revenue by year: [149, 74]
records one under another:
  sheets:
    Summary: |
      Sales by region
      Region|Sales
      North|140
      South|95

      Refunds by reason
      Reason|Refund amount
      Damaged|12
      Late|7
  answers:
    total sales: [235]
    total refund amount: [19]
a year that begins in April:
  sheets:
    Spend: |
      Spending by team, 2024/25
      Team|Nov|Dec|Jan|Feb
      Design|11|13|17|19
      Support|5|7|6|9
  answers:
    spending in 2025: [51]
    spending in December 2024: [20]
months down the side:
  sheets:
    Sheet1: |
      2025年销售额（万元）
      月份|线上|线下|合计
      1月|31|45|76
      2月|28|39|67
      3月|36|52|88
      一季度|95|136|231
  answers:
    2025年2月销售额: [67]
    线上销售额: [95]
two figures for each store:
  sheets:
    门店: |
      2025年门店经营情况
      门店|指标|1月|2月
      南山店|收入|310|280
      |成本|190|175
      福田店|收入|220|190
      |成本|140|128
      合计|收入|530|470
      |成本|330|303
  answers:
    2025年1月收入: [530]
    各门店成本: [365, 268]
subtotals with no indent and no word:
  sheets:
    Sales: |
      Sales 2025
      Market|Q1|Q2
      Europe|365|410
      France|120|155
      Spain|245|255
      Asia|530|577
      Japan|310|322
      Korea|220|255
  answers:
    sales in Q1 2025: [895]
    sales for Asia: [1107]
months with no year:
  sheets:
    Revenue: |
      Region|Jan|Feb|Mar
      North|11|13|17
      South|5|7|6
  notes: [no title gives the year]
  answers:
    revenue in February: null
    revenue by region: [41, 18]
fiscal years:
  sheets:
    Summary: |
      $m|FY2023|FY2024
      Revenue|910|1040
      Operating income|120|151
  notes: [fiscal]
  answers:
    revenue in 2024: null
    revenue by period: [910, 1040]
an ambiguous sheet beside a clear one:
  sheets:
    Orders: |
      Orders by channel 2025
      Channel|Nov|Dec|Jan
      Web|11|13|17
      Phone|5|7|6
    Costs: |
      Team|Amount
      Design|11
      Support|6
  notes: ["sheet Orders: its columns and its title leave the year"]
  answers:
    orders in 2025: null
    total amount: [17]
years that end in March:
  sheets:
    Results: |
      Income statement
      For the years ended 31 March
      £000|2025|2024
      Turnover|8140|7720
      Operating profit|910|655
  notes: [fiscal]
  answers:
    turnover in 2025: null
one year, named by its last day:
  sheets:
    Results: |
      Income statement for the year ended 31 December 2025
      |Amount
      Revenue|8140
      Cost of sales|5000
      Gross profit|3140
  answers:
    revenue in 2025: [8140]
    revenue in December 2025: null
years, the latest quarter and a comparison:
  sheets:
    Sheet1: |
      Visitor arrivals by country
      Country|2023|2024|Q1 2025|2024 vs 2023
      Avalon|310|355|80|45
      Borduria|122|140|33|18
  answers:
    visitor arrivals in 2024: [495]
a pivot table:
  sheets:
    Pivot: |
      Sum of Revenue||Column Labels
      Region|City|2024|2025|Grand Total
      North|Oslo|101|111|212
      |Bergen|52|57|109
      North Total||153|168|321
      South|Rome|133|140|273
      South Total||133|140|273
      Grand Total||286|308|594
  answers:
    revenue by region in 2025: [168, 140]
a scenario in a column to the right:
  sheets:
    Sales: |
      Sales 2025
      Region|Jan|Feb|Type
      North|11|13|Actual
      North|12|12|Budget
      South|5|7|Actual
      South|6|9|Budget
  answers:
    sales in February 2025: [20]
    budget in February 2025: [21]
tables side by side:
  sheets:
    Summary: |
      Region|Sales||Product|Sales
      North|140||Pots|101
      South|95||Cups|134
  answers:
    region sales by product: null
rows that are parts of another:
  sheets:
    销售: |
      品类|销售额（万元）
      食品|650
      其中：饮料|210
      >零食|137
      服装|61
      家电|36
  answers:
    销售额: [747]
an extract with flags and a legend:
  sheets:
    Sheet 1: |
      Data extracted on 03/02/2026
      Dataset:|Hotel nights

      TIME|2022||2023|
      GEO (Labels)
      European Union|2750||2940|e
      Avalon|430||447|
      Borduria|:||268|p

      Special value
      :|not available
  answers:
    hotel nights for Avalon in 2023: [447]
    hotel nights in 2023: [2940, 447, 268]
a title that repeats the first heading:
  sheets:
    Sheet1: |
      星辰科技有限公司2025年度部门费用汇总表
      金额单位：人民币元
      部门|一月|二月|合计
      销售部|12,300.00|11,800.50|24,100.50
      研发部|30,100.00|29,950.00|60,050.00
      合  计|42,400.00|41,750.50|84,150.50
      制表人：张三||审核：李四
  units: {费用: CNY}
  answers:
    2025年2月各部门费用: [11800.5, 29950]
years that span two, asked for as they are written:
  sheets:
    Table 1: |
      Expenditure by service
      Service|2022-23|2023-24 [note 1]
      Schools|355|371
      Police|141|150
      Total|496|521
  answers:
    expenditure in 2023/24: [521]
    police expenditure in FY2022-23: [141]
    expenditure in 2023: null
fiscal quarters make their year:
  sheets:
    Results: |
      $m|Q1 FY25|Q2 FY25|Q3 FY25|Q4 FY25|Q1 FY26
      Revenue|10|12|13|15|16
      Operating income|3|4|5|6|6
  answers:
    revenue in Q2 FY2025: [12]
    revenue in fiscal 2025: [50]
    revenue in FY26: null
spans from January are never added:
  sheets:
    Sheet1: |
      2026年主要经济指标
      指标|1-2月|1-3月|1-6月
      营业收入|200|330|720
      营业成本|120|200|430
  answers:
    1-3月营业收入: [330]
    2026年上半年营业成本: [430]
    营业收入: [200, 330, 720]
    3月营业收入: null
spans that are quarters:
  sheets:
    Sheet1: |
      2025年各区域销售额
      区域|1-3月|4-6月
      华东|10|20
      华北|5|6
      合计|15|26
  answers:
    2025年第二季度销售额: [26]
    2025年2月销售额: null
years and months down the side, in one column:
  sheets:
    Data: |
      Period|Food sales|Employees
      2025|45|8
      2025 NOV|20|7
      2025 DEC|25|8
  answers:
    food sales: [45]
    employees: [8]
a year written once beside its quarters:
  sheets:
    Data: |
      Year|Quarter|Exports|Imports
      2024|Q3|20|4
      |Q4|12|7
      2025|Q1|11|5
  answers:
    exports in 2024: [32]
    imports in Q1 2025: [5]
a row for each country in each year:
  sheets:
    Data: |
      Country|Year|Population|Life expectancy
      Norland|2023|500|80.5
      Norland|2024|510|81.5
      Sudland|2023|90|70.1
      Sudland|2024|95|70.7
  answers:
    population in 2023: [590]
    population: [605]
    life expectancy in 2024: [81.5, 70.7]
    top 1 country by life expectancy in 2024: [81.5]
years down and months across:
  sheets:
    Data: |
      Population survey
      Series title:|Unemployment rate

      Year|Jan|Feb|Mar
      2024|4.1|4.2|4.4
      2025|3.9|3.8|3.6
  answers:
    unemployment rate in February 2025: [3.8]
    unemployment rate in Q1 2024: null
a median beside a total is not the title's figure:
  sheets:
    Data: |
      Population by region, 2021
      Region|Male|Female|Total|Median age
      North|120|131|251|41.2
      South|210|215|425|39.5
      All regions|330|346|676|40.1
  answers:
    population of North in 2021: [251]
a country among its regions, by month:
  sheets:
    Data: |
      Month|Area|Exports
      2025-01|Norland|100
      2025-01|Coast|50
      2025-01|Hills|30
      2025-01|Lakes|17
      2025-02|Norland|110
      2025-02|Coast|55
      2025-02|Hills|32
      2025-02|Lakes|20
  answers:
    exports in February 2025: [110, 55, 32, 20]
a count that only grows is not added over days:
  sheets:
    Data: |
      Date|Downloads|Likes
      2025-10-01|10|3
      2025-10-02|40|5
      2025-10-03|90|2
      2025-10-04|160|4
      2025-10-05|250|1
      2025-10-06|360|3
      2025-10-07|490|5
      2025-10-08|640|2
  answers:
    downloads in October 2025: null
    likes in October 2025: [25]
a pivot table's own heading, which has a colon:
  sheets:
    透视: |
      行标签|求和项:销售额
      华东|150
      >上海|100
      >杭州|50
      华南|220
      >广州|130
      >深圳|90
      总计|370
  answers: {销售额: [370], 华南销售额: [220]}
yuan beside yen, under one sign:
  sheets:
    收款: |
      客户|金额
      甲公司|100@[$¥-804]#,##0
      乙公司|15000@[$¥-411]#,##0
  answers: {金额: null}
units that only the formats show:
  sheets:
    Orders: |
      vendor|cost|quantity
      Acme|103@0 "kr"|5@0 "kg"
      Beta|50@0 "zł"|7@0 "kg"
  answers:
    total cost: null
    total quantity: [12]
orders whose own columns stand on their first lines:
  sheets:
    orders_export_1: |
      Created at|Currency|Country|Total|Item|Quantity|Vendor|Id
      2025-03-01 09:15:00|USD|Canada|30|Pot|1|Acme|7001
      2025-03-01 09:15:00||||Cup|2|Birch|
      2025-03-01 09:15:00||||Pan|5|Acme|
      2025-03-02 10:20:00|USD|Mexico|12|Cup|3|Birch|7002
      2025-03-04 11:25:00|USD|Canada|48|Pan|1|Acme|7003
      2025-03-04 11:25:00||||Pot|4|Acme|
  answers:
    how many orders: [3]
    total sales: [90]
    sales by country: [78, 12]
    average order value: [30]
    quantity by item: [5, 5, 6]
    sales by item: null
    how many orders by item: null
    quantity by country: [13, 3]
lines of orders that nothing numbers:
  sheets:
    orders_export_1: |
      Created at|Country|Total|Item
      2025-03-01 09:15:00|Canada|30|Pot
      2025-03-01 09:15:00|||Cup
      2025-03-01 09:15:00|||Pan
      2025-03-02 10:20:00|Mexico|12|Cup
      2025-03-04 11:25:00|Canada|48|Pan
      2025-03-04 11:25:00|||Pot
  answers:
    total sales: [90]
    how many orders: null
a column that is two amounts together:
  sheets:
    发票基础信息: |
      开票日期|购买方|金额|税额|价税合计
      2025-03-01|甲公司|100|13|113
      2025-03-02|乙公司|250|32.5|282.5
      2025-03-02|甲公司|40|2.4|42.4
      2025-03-09|丙公司|700|91|791
      2025-04-03|乙公司|10|0.6|10.6
  answers:
    2025年3月价税合计: [1228.9]
    2025年3月有多少张发票: [4]
a charge that is called an amount:
  sheets:
    Stays: |
      Date|Room|Commission amount
      2025-03-01|Twin|15.5 EUR
      2025-03-04|Suite|30 EUR
  answers:
    total commission: [45.5]
invoices on one sheet and their lines on another:
  sheets:
    Lines: |
      Doc no|Date|Buyer|Item|Amount
      A1|2025-03-01|Acme|Pot|30
      A1|2025-03-01|Acme|Cup|12
      A2|2025-03-04|Birch|Cup|7
      A3|2025-04-02|Acme|Pot|60
    Documents: |
      Doc no|Date|Buyer|Amount
      A1|2025-03-01|Acme|42
      A2|2025-03-04|Birch|7
      A3|2025-04-02|Acme|60
  answers:
    amount in March 2025: [49]
    amount by item: [90, 19]
invoices that are undone by negative ones:
  sheets:
    发票: |
      开票日期|发票状态|金额
      2025-03-01|正常|100
      2025-03-02|已红冲|250
      2025-03-05|正常|-250
      2025-03-09|正常|700
  answers:
    2025年3月金额: [800]
a cash book that begins with a balance among its receipts:
  sheets:
    现金日记账: |
      现金日记账
      2025年||凭证号|摘要|借方|贷方|余额
      月|日
      9|1||上月结转|5000||5000
      9|4|记1|收货款|1200||6200
      10|9|记2|付房租||900|5300
      |9|记3|收货款|450||5750
  notes: [balances that are carried]
  answers:
    借方发生额: [1650]
    2025年10月贷方: [900]
    余额: [5750]
records under the headings of their groups:
  sheets:
    detail: |
      Sales by Customer Detail
      |Date|Product|Amount
      Alder Ltd
      |2025-10-02|Design|750
      |2025-10-19|Print|300
      Total for Alder Ltd|||1050
      Cedar Ltd
      |2025-10-06|Design|1800
      Total for Cedar Ltd|||1800
  answers:
    sales by customer: [1050, 1800]
    record count: [3]
a month beside the year to date, dated by its title:
  sheets:
    report: |
      Spending, 1 October 2025 - 31 October 2025
      |Month||Year to date||
      Department|Budget|Actual|Budget|Actual|Rate
      Sales|420|453|4200|4012|0.96@0%
      Legal|190|182|1900|1860|0.98@0%
      Total|610|635|6100|5872|0.96@0%
  answers:
    actual in October 2025: [635]
    YTD actual by department: [4012, 1860]
    actual in 2025: null
a statement for each store, of which one lacks a line:
  sheets:
    朝阳店: |
      2025年利润表
      项目|7月|8月
      营业收入|86|91
      营业成本|51|55
      财务费用|1|2
      净利润|34|34
    海淀店: |
      2025年利润表
      项目|7月|8月
      营业收入|64|70
      营业成本|40|43
      净利润|24|27
  answers:
    2025年8月营业收入: [161]
    各门店净利润: [68, 51]
sheets of one layout that are no parts of a whole:
  sheets:
    Orders: "Date|Amount\n2025-10-02|900\n2025-10-09|400"
    Refunds: "Date|Amount\n2025-10-03|70\n2025-10-12|25"
    Quotes: "Date|Amount\n2025-10-05|5000\n2025-10-15|3000"
  answers:
    total amount: null
a list for each month, which may be of what was left at its end:
  sheets:
    Jan 2025: "Item|Amount\nPot|10\nCup|5"
    Feb 2025: "Item|Amount\nPot|12\nCup|7"
  answers:
    record count in January 2025: [2]
    amount in 2025: null
a statement with a column for each location:
  sheets:
    pnl: |
      Profit and Loss by Location
      |Downtown|Airport|Total
      4000 Sales|523|381|904
      6100 Rent|60|85|145
      Net income|463|296|759
  answers:
    rent by location: [60, 85]
    net income: [759]
a statement beside its comparative year:
  sheets:
    利润表: |
      2025年度利润表
      项目|本期金额|上期金额
      营业收入|521|463
      营业成本|312|288
      净利润|209|175
  answers:
    营业收入: [521]
    2024年营业收入: [463]
numbered sections that hold their own subtotals:
  sheets:
    报价单: |
      序号|项目名称|数量|金额
      一|拆除工程||5400
      1|拆墙|40吨|2400
      2|清运|5吨|3000
      二|水电工程||12300
      1|电路|2吨|9000
      2|水路|6吨|3300
  answers:
    总金额: [17700]
    水电工程的数量: [8]
next year's headcount:
  sheets:
    plan: |
      Hiring plan 2090
      Department|Headcount
      Sales|12
      Legal|3
      Total|15
  answers:
    headcount: [15]
labels that are indented by their columns:
  sheets:
    pl: |
      |||Jan 2025|Feb 2025
      Income
      |4000 · Consulting||9000|11000
      |4100 · Training||1500|800
      Total Income|||10500|11800
      Expense
      |6000 · Payroll
      ||6010 · Salaries|5000|5200
      |Total 6000 · Payroll||5000|5200
      Net Income|||5500|6600
  answers:
    consulting in February 2025: [11000]
    net income by month: [5500, 6600]
dates and names that are not written again:
  sheets:
    送货: |
      日期|客户|金额
      2025-09-28|云帆公司|1200
      2025-10-01|海通公司|800
      |同上|150
      2025-10-06|云帆公司|30
  answers:
    2025年10月金额: [980]
    各客户金额: [1230, 950]
groups that are named once, with subtotals that have no label:
  sheets:
    销售: "大区|城市|销售额\n华北|北京|310\n|天津|120\n||430\n华南|广州|260\n|深圳|340\n||600\n全国||1030"
  answers:
    华南销售额: [600]
a list that goes on beside itself:
  sheets:
    销量: |
      门店|销量|门店|销量
      朝阳店|120|西城店|85
      海淀店|98|丰台店|64
      东城店|77
  answers:
    总销量: [444]
a form beside its settings and its summary:
  sheets:
    settings: "Inflation|0.03\nTax rate|0.25"
    log: |
      No|Date|Team|Cost
      1|2025-09-03|Sales|1200
      2|2025-10-08|Sales|860
      3|2025-10-15|Legal|450
      4|||0
    summary: "Team|Cost\nSales|2060\nLegal|450\nTotal|2510"
  notes: [Not loaded]
  answers:
    total cost: [2510]
    log count: [3]
a misspelt month, and labels with footnotes:
  sheets:
    Sheet1: |
      Sales 2025: by shop
      Shop|January|Febuary|März|April|Total
      Dover [note 2]|1|2|3|4|10
      Hull¹|10|20|30|40|100
  answers:
    sales in Q1 2025: [66]
    Hull sales: [100]
an October that is stored as 2025.1:
  sheets:
    营业额: |
      门店|2025.08|2025.09|2025.1
      一店|10|11|13
      二店|20|21|25
  answers:
    2025年10月营业额: [38]
a year of which only some quarters are shown:
  sheets:
    收入: |
      各事业部营业收入
      事业部|2024Q3|2024Q4|2024全年|2025Q1
      云服务|10|12|40|14
      硬件|30|33|120|28
  answers:
    2024年四季度营业收入: [45]
    2024年营业收入: null
regions one under another, with one title:
  sheets:
    销售: |
      二〇二五年销售额（万元）
      华东
      产品|1月|2月
      甲|10|12
      乙|5|6
      华南
      产品|1月|2月
      甲|3|4
      乙|1|2
  answers:
    2025年2月销售额: [24]
three months beside nine:
  sheets:
    Operations: |
      Statements of operations
      |Three Months Ended September 30,||Nine Months Ended September 30,|
      |2025|2024|2025|2024
      Revenue|500|420|1400|1180
      Net income|90|60|240|170
  answers:
    revenue in Q3 2025: [500]
    revenue in 2025: null
currencies that are shown in the labels:
  sheets:
    Revenue: |
      Revenue 2025
      Entity|Q1|Q2
      US (USD)|100|120
      Japan (JPY)|9000|9500
  answers:
    revenue in Q2 2025: [120, 9500]
a running total that is shown as a row:
  sheets:
    Sales: |
      Sales 2025
      |Jan|Feb|Mar
      Monthly sales|10|12|14
      Cumulative sales|10|22|36
  answers:
    cumulative sales: [36]
a sheet that is named as its question:
  sheets:
    Sales by Region: |
      Region|Jan 2025|Feb 2025
      North|10|12
      South|5|6
  answers:
    sales by region: [22, 11]
a comparison under the total, and the unit in a footnote:
  sheets:
    Revenue: |
      Revenue by region 2025
      Region|Jan|Feb
      North|10|12
      South|5|6
      Total|15|18
      Last year|14|13
      All figures in USD millions.
  answers:
    revenue in February 2025: [18]
  units: {revenue: million USD}
a share, an average and the year before among the rows:
  sheets:
    Sales: |
      Sales by store 2025
      Store|Jan|Feb
      Leeds|60|90
      York|40|60
      Hull|20|30
      Prior year|99|140
      Leeds share|0.5@0%|0.5@0%
      Average per store|40|60
  answers:
    sales in February 2025: [180]
two breakdowns of one whole, with no total:
  sheets:
    收入: |
      2025年收入（万元）
      分类|一季度|二季度
      华东|60|90
      华南|40|60
      线上|70|110
      线下|30|40
  answers:
    2025年二季度收入: [90, 60, 110, 40]
lines that are deducted:
  sheets:
    Sales: |
      Sales 2025
      |Jan|Feb
      Gross sales|100|150
      Less: returns|5|8
      Less: discounts|10|12
      Net sales|85|130
  answers:
    gross sales in January 2025: [100]
    returns in January 2025: [5]
