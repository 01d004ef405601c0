# A CSV file, its options, and either the table that it gives (the header first) or words of its refusal.
semicolons and decimal commas:
  csv: "item;amount\na;1.234,50\nb;2.000\n"
  table: [[item, amount], [a, "1234.50"], [b, "2000.00"]]
a BOM, a title, empty rows and a footnote:
  csv: "\ufeffSales report,,\nPrepared by: Ann,,\n,,\nitem,zip,amount\n\na,007,1\nb,120,2\n,,\nSource: the ledger,,\n"
  table: [[item, zip, amount], [a, "007", 1], [b, "120", 2]]
  notes: ["notes: row 9"]
subtotals and a total:
  csv: "item,amount\na,1\nb,2\nEast Total,3\nc,4\nWest Total,4\n合计,7\n"
  table: [[item, amount], [a, 1], [b, 2], [c, 4]]
  notes: ["totals: row 4, 6, 7"]
a total with no name:
  csv: "item,amount\na,1.5\nb,2\n,3.5\n"
  table: [[item, amount], [a, "1.5"], [b, "2.0"]]
  notes: ["totals: row 4"]
a firm called Total:
  csv: "firm,amount\nShell,1\nTotal,5\nColgate Total,9\n"
  table: [[firm, amount], [Shell, 1], [Total, 5], [Colgate Total, 9]]
a header of two rows:
  csv: "region,Sales,,Cost,\n,Q1,Q2,Q1,Q2\nEast,1,2,3,4\n"
  table: [[region, Sales Q1, Sales Q2, Cost Q1, Cost Q2], [East, 1, 2, 3, 4]]
repeated, empty and dotted headers:
  csv: "a,A,,No.,x.y,\n1,2,3,4,5,\n"
  table: [[a, A_2, column_3, "No", x_y], [1, 2, 3, 4, 5]]
signs:
  csv: "price,share,loss\n\"$1,200\",12.5%,(3.50)\n$5,0,N/A\n"
  table: [[price, share, loss], [1200, "0.125", "-3.50"], [5, "0.000", null]]
codes and exact decimals:
  csv: "id,phone,zip,x\n9223372036854775809,+4712345678,=\"0150\",0.123456789012345678\n"
  table: [[id, phone, zip, x], ["9223372036854775809", "+4712345678", "0150", "0.123456789012345678"]]
one date settles the order of all:
  csv: "from,to\n01/02/2024,13/02/2024 9:05\n"
  table: [[from, to], ["2024-02-01", "2024-02-13T09:05:00"]]
dates in words and in numbers:
  csv: "a,b,c,ship date,日期\n2024年1月5日,\"Jan 5, 2024\",5-Jan-24,45296,20240105\n"
  table: [[a, b, c, ship date, 日期], ["2024-01-05", "2024-01-05", "2024-01-05", "2024-01-05", "2024-01-05"]]
  notes: [ship date holds numbers, 日期 holds numbers]
counts of days under other names for a time:
  csv: "created_at,下单时间,OrderDate,day\n45296.5,45296.25,45296,45296\n"
  table: [[created_at, 下单时间, OrderDate, day], ["2024-01-05T12:00:00", "2024-01-05T06:00:00", "2024-01-05", "2024-01-05"]]
  notes: [as dates, as dates, as dates, as dates]
counts of days that nothing names as dates:
  csv: "order no,issued,amount\n45001,45296,45296\n45002,45297,120\n"
  table: [[order no, issued, amount], [45001, 45296, 45296], [45002, 45297, 120]]
  notes: [issued is loaded as numbers]
amounts whose headers speak of dates:
  csv: "sales to date,sales per day,due date amount,平均响应时间\n25296,25296,25296,25296\n"
  table: [[sales to date, sales per day, due date amount, 平均响应时间], [25296, 25296, 25296, 25296]]
commas in every cell between semicolons:
  csv: "Sales, by name\n\nname;amount, EUR\nSmith, A;1,5\nLee, B;2,5\n"
  table: [[name, "amount, EUR"], ["Smith, A", "1.5"], ["Lee, B", "2.5"]]
a date of unknown order:
  csv: "item,day\na,01/02/2024\n"
  refusal: [row 2, 01/02/2024, --dates]
a date of given order:
  csv: "item,day\na,01/02/2024\n"
  options: {dates: mdy}
  table: [[item, day], [a, "2024-01-02"]]
a number of unknown size:
  csv: "item;amount\na;12\nb;1.234\n"
  refusal: [row 3, "1.234", --decimal]
commas in money, which settle the other columns:
  csv: "item\tamount\tunits\na\t12,400\t1,310\n"
  table: [[item, amount, units], [a, 12400, 1310]]
a comma in a weight:
  csv: "item;weight\na;1,250\n"
  refusal: [row 2, "1,250", --decimal]
a number of given size:
  csv: "item;amount\nb;1.234\n"
  options: {decimal: comma}
  table: [[item, amount], [b, 1234]]
two currencies:
  csv: "item,amount\na,$5\nb,€6\n"
  table: [[item, amount], [a, $5], [b, €6]]
  notes: [mixes $ and €]
a word among numbers:
  csv: "item,amount\na,5\nb,6\nc,about 7\n"
  table: [[item, amount], [a, "5"], [b, "6"], [c, about 7]]
  notes: ["amount is kept as text: row 4"]
an unquoted delimiter:
  csv: "item,amount\na,1\nb, Ltd,2\nc,3\n"
  refusal: [row 3, 3 cells]
an open quote:
  csv: "item,amount\n\"a,1\nb,2\n"
  refusal: [row 2, not valid CSV]
no header:
  csv: "a,1.5\nb,2.5\n"
  refusal: [row 1, --header-row]
nothing:
  csv: "\n,,\n"
  refusal: [is empty]
a row of units, and whole numbers with a point:
  csv: "item,id,weight\n,,kg\nAnn\u00a0Lee,1001.0,2.5\n"
  table: [[item, id, weight], [Ann Lee, 1001, "2.5"]]
  notes: ["notes: row 2"]
a scale in the title, a rounded subtotal and an average:
  csv: "单位：万元,\n区域,金额\n华东,1.4\n华南,1.4\n小计,3\n合计,3\n平均,1.4\n"
  table: [[区域, 金额], [华东, "1.4"], [华南, "1.4"]]
  notes: ["totals: row 5, 6", "notes: row 7"]
months:
  csv: "month,月份,a,b,账期,season\n2024-03,2024/3,2024年3月,Mar 2024,202403,2011-12\n"
  table: [[month, 月份, a, b, 账期, season], ["2024-03-01", "2024-03-01", "2024-03-01", "2024-03-01", "2024-03-01", "2011-12"]]
  notes: [first day, first day, first day, first day, first day]
myriads:
  csv: "门店,金额,预算（万元）\n甲,1.5万,1.5万\n乙,2亿元,2万\n丙,800.5,3万\n甲合计,200015800.5,\n"
  table: [[门店, 金额, 预算（万元）], [甲, "15000.0", 1.5万], [乙, "200000000.0", 2万], [丙, "800.5", 3万]]
  notes: ["totals: row 5"]
codes with a point, and an amount like a month:
  csv: "version,sales last month\n1.10,200001\n1.1,200112\n"
  table: [[version, sales last month], ["1.10", 200001], ["1.1", 200112]]
labels on the first row of each group:
  csv: "No,region,city,shop,amount\n1,East,Oslo,a,11\n2,,,b,25\n3,,Bern,c,3\n4,West,Rome,d,70\n5,,Bari,e,9\n,,Total,,118\n"
  table: [["No", region, city, shop, amount], [1, East, Oslo, a, 11], [2, East, Oslo, b, 25], [3, East, Bern, c, 3], [4, West, Rome, d, 70], [5, West, Bari, e, 9]]
  notes: ["totals: row 7"]
a label that is only missing:
  csv: "client,item,amount\nAcme,a,11\n,b,25\nBeta,c,3\nCore,d,70\n"
  table: [[client, item, amount], [Acme, a, 11], [null, b, 25], [Beta, c, 3], [Core, d, 70]]
labels that differ in case, and units that must:
  csv: "city,unit,amount\nOSLO,mW,11\nOslo,MW,25\nOslo,MW,3\nO'Neill,MW,70\no'neill,MW,5\n"
  table: [[city, unit, amount], [Oslo, mW, 11], [Oslo, MW, 25], [Oslo, MW, 3], [O'Neill, MW, 70], [O'Neill, MW, 5]]
  notes: ["OSLO as Oslo"]
the dated totals of an account book:
  csv: "日期,摘要,支出\n2026-10-02,货款,300\n2026-10-03,房租,1000\n2026-10-31,本月合计,1300\n2026-10-31,本年累计,4700\n"
  table: [[日期, 摘要, 支出], ["2026-10-02", 货款, 300], ["2026-10-03", 房租, 1000]]
  notes: ["totals: row 4, 5"]
an undated figure under dated entries:
  csv: "day,item,fee\n2026-03-01,a,12\n2026-03-02,b,20\n2026-03-03,c,30\n,,95\n"
  table: [[day, item, fee], ["2026-03-01", a, 12], ["2026-03-02", b, 20], ["2026-03-03", c, 30]]
  notes: ["totals: row 5"]
an entry that has no date yet:
  csv: "day,item,fee\n2026-03-01,a,12\n2026-03-02,b,20\n,c,95\n"
  table: [[day, item, fee], ["2026-03-01", a, 12], ["2026-03-02", b, 20], [null, c, 95]]
balances around a statement's entries:
  csv: "day,item,out,balance\n,Opening balance,,500\n2026-03-01,a,10,490\n2026-03-02,b,20,470\n2026-03-03,c,5,465\n,Closing balance,,465\nEnd of statement\n"
  table: [[day, item, out, balance], ["2026-03-01", a, 10, 490], ["2026-03-02", b, 20, 470], ["2026-03-03", c, 5, 465]]
  notes: ["totals: row 2, 6", "notes: row 7"]
a total with a date:
  csv: "day,item,fee\n2026-03-01,a,12\n2026-03-02,b,20\n2026-03-31,Total for March,32\n"
  table: [[day, item, fee], ["2026-03-01", a, 12], ["2026-03-02", b, 20]]
  notes: ["totals: row 4"]
an average and a maximum at the foot:
  csv: "store,sales\na,100\nb,150\nc,250\nAverage,166.67\nHighest,250\n"
  table: [[store, sales], [a, 100], [b, 150], [c, 250]]
  notes: ["totals: row 5, 6"]
a rating called Average:
  csv: "rating,votes\nGood,10\nPoor,30\nAverage,7\n"
  table: [[rating, votes], [Good, 10], [Poor, 30], [Average, 7]]
groups that end in their subtotals:
  csv: "部门,项目,金额\n甲,差旅,100\n,招待,50\n甲 汇总,,150\n乙,差旅,130\n,设备,90\n乙 汇总,,220\n"
  table: [[部门, 项目, 金额], [甲, 差旅, 100], [甲, 招待, 50], [乙, 差旅, 130], [乙, 设备, 90]]
  notes: ["totals: row 4, 7"]
thousands beside hundreds, with a statistician's marks:
  csv: "area,grants\na,\"1,200\"\nb,..\nc,300\nd,\"1,400 [p]\"\n"
  table: [[area, grants], [a, 1200], [b, null], [c, 300], [d, 1400]]
a backtick before every cell:
  csv: "订单号,金额\n`A1,`30.50\n`A2,`12.25\n"
  table: [[订单号, 金额], [A1, "30.50"], [A2, "12.25"]]
a record with an empty cell that equals those above it by chance:
  csv: "post,office,city,degree,grade,remark,places\na,p,x,BA,I,new,1\nb,q,y,MA,II,new,2\nc,p,x,BA,I,new,1\nd,q,y,MA,II,,4\ne,p,x,BA,I,new,7\nf,q,x,BA,I,new,9\n"
  table:
    - [post, office, city, degree, grade, remark, places]
    - [a, p, x, BA, I, new, 1]
    - [b, q, "y", MA, II, new, 2]
    - [c, p, x, BA, I, new, 1]
    - [d, q, "y", MA, II, null, 4]
    - [e, p, x, BA, I, new, 7]
    - [f, q, x, BA, I, new, 9]
