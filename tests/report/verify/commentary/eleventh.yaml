# Model-labelled commentary. Today is 18 November 2026.
- tables: |
    CREATE TABLE h (hotel TEXT, room_nights INTEGER, revenue NUMERIC, revenue_last_year NUMERIC, cancellations INTEGER, occupancy NUMERIC);
    INSERT INTO h VALUES ('Harbour',18400,3312000,2980000,920,0.84),('Airport',22100,2431000,2560000,1768,0.78),('Old Town',9600,2016000,1680000,384,0.91),('Lakeside',7300,1022000,1105000,657,0.62);
  queries: ["SELECT * FROM h ORDER BY revenue DESC"]
  holds:
    - Group revenue reached 8.78M, up 5.5% on last year.
    - Old Town is the standout, growing revenue 20% year on year while running at 91% occupancy.
    - Airport sells the most room nights (22,100) yet ranks only second on revenue.
    - Revenue at Lakeside shrank by 83,000, or 7.5%.
    - Harbour generates 37.7% of revenue from 32% of room nights.
    - Airport accounts for nearly half of all cancellations.
    - The occupancy gap between Old Town and Lakeside is 29 points.
    - Harbour added 332K of revenue, just shy of Old Town's 336K.
    - Old Town earns 210 per room night, almost double Airport's 110.
    - Last year Airport took 2.56M.
    - Harbour 收入 331.2 万，同比增长 11.1%。
    - Lakeside's occupancy, at 62%, is well below that of the other three.
    - Two of the four hotels grew; Airport and Lakeside declined.
  fails:
    - Group revenue reached 8.78M, down 5.5% on last year.
    - Harbour grew revenue 20% year on year.
    - Harbour sells the most room nights (18,400).
    - Revenue at Lakeside grew by 83,000.
    - Harbour generates 32% of revenue.
    - Last year Airport took 2.43M.
    - The occupancy gap between Harbour and Lakeside is 29 points.
    - Airport and Old Town both declined.
    - Airport, not Harbour, had revenue of 3.31M.
    - Old Town had 657 cancellations.
  misjudged:
    - Harbour added 332K of revenue, just shy of Old Town's 336K.
    - The occupancy gap between Harbour and Lakeside is 29 points.
- tables: |
    CREATE TABLE a (月份 TEXT, 新增用户 INTEGER, 付费用户 INTEGER, 收入 NUMERIC, 推广费用 NUMERIC);
    INSERT INTO a VALUES ('2026-06',42000,3150,945000,504000),('2026-07',51500,3605,1117550,669500),('2026-08',48300,4106,1313920,531300),('2026-09',36800,3496,1083760,368000),('2026-10',39900,4190,1424600,478800);
  queries: ["SELECT * FROM a ORDER BY 1"]
  holds:
    - 10 月收入 142.5 万元，创近五个月新高，环比大增 31.4%。
    - 新增用户在 7 月见顶（5.15 万），此后连续两个月回落。
    - 9 月推广费用压缩至 36.8 万，较 8 月减少 16.3 万。
    - 10 月付费转化率为 10.5%，比 6 月的 7.5% 高出 3 个百分点。
    - 三季度累计收入 351.5 万元。
    - 五个月共新增用户 21.85 万。
    - 8 月新增用户虽然下降 6.2%，收入却增长了 17.6%。
    - 7 月获客成本最高，每个新增用户花费 13 元。
    - 10 月付费用户 4,190 人，比 6 月多 1,040 人。
    - 月均推广费用约 51 万元。
    - 9 月收入环比下滑 17.5%，是期内唯一一次下降。
    - October revenue was 50.8% higher than in June.
  fails:
    - 10 月收入环比增长 50.8%。
    - 新增用户在 8 月见顶（4.83 万）。
    - 9 月推广费用较 8 月增加 16.3 万。
    - 二季度累计收入 351.5 万元。
    - 8 月新增用户增长 6.2%，收入下降了 17.6%。
    - 10 月新增用户 4,190 人。
    - 收入逐月增长。
    - 月均收入约 51 万元。
    - 9 月收入 108.4 万，为五个月最低。
    - 10 月付费用户比 9 月多 1,040 人。
